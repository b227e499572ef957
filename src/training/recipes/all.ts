import type { RecipeName } from '../dataset/format';
import { captionRecipe } from './caption';
import { matchaRecipe } from './matcha';
import { metaSciCapRecipe } from './metascicap';
import type { Recipe } from './types';

export const RECIPES: Readonly<Record<RecipeName, Recipe>> = {
  caption: captionRecipe,
  matcha: matchaRecipe,
  metascicap: metaSciCapRecipe,
};
