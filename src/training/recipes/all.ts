import type { RecipeName } from '../dataset/format';
import { captionRecipe } from './caption';
import { metaSciCapRecipe } from './metascicap';
import type { Recipe } from './types';

export const RECIPES: Readonly<Record<RecipeName, Recipe>> = {
  caption: captionRecipe,
  metascicap: metaSciCapRecipe,
};
