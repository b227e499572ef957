import type { RecipeName } from '../dataset/format';
import { captionRecipe } from './caption';
import type { Recipe } from './types';

export const RECIPES: Readonly<Record<RecipeName, Recipe>> = {
  caption: captionRecipe,
};
