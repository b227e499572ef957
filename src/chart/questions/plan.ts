import type { Dimension } from './table';

export type Relation = '<' | '<=' | '=' | '>=' | '>';
export type Aggregate = 'sum' | 'mean' | 'median' | 'mode' | 'product' | 'range';
export type Operator = 'plus' | 'minus' | 'difference' | 'times' | 'ratio' | 'percent change';

/** A stretch of cells once they are sorted by value, by time, or by their place along a dimension. */
export interface Rank {
  readonly by: 'value' | 'time' | Dimension;
  readonly descending: boolean;
  readonly skip: number;
  readonly take: number;
}

/** A step that gives cells. */
export type Selection =
  | { readonly step: 'all' }
  | {
      readonly step: 'keep';
      readonly of: Selection;
      readonly dimension: Dimension;
      readonly names: readonly string[];
    }
  | { readonly step: 'without'; readonly of: Selection; readonly these: Selection }
  | { readonly step: 'rank'; readonly of: Selection; readonly rank: Rank }
  | { readonly step: 'where'; readonly of: Selection; readonly relation: Relation; readonly than: Quantity }
  /** Compares each cell with its counterpart: the cell of `than` that has the same name along `per`. */
  | {
      readonly step: 'versus';
      readonly of: Selection;
      readonly relation: Relation;
      readonly than: Selection;
      readonly per: Dimension;
    }
  /** The cell nearest to a number, if it is near enough to be the one meant. */
  | { readonly step: 'nearest'; readonly of: Selection; readonly to: number }
  /** One cell for each name along `per`. */
  | { readonly step: 'group'; readonly of: Selection; readonly per: Dimension; readonly aggregate: Aggregate }
  /** Each cell less the one before it; `sign` -1 counts falls, and 0 both directions. */
  | { readonly step: 'changes'; readonly of: Selection; readonly sign: -1 | 0 | 1 }
  | { readonly step: 'repeated'; readonly of: Selection };

/** A step that gives one number. */
export type Quantity =
  | { readonly step: 'number'; readonly value: number }
  | { readonly step: 'look up'; readonly of: Selection }
  | {
      readonly step: 'aggregate';
      readonly aggregate: Aggregate;
      readonly of: readonly ({ readonly cells: Selection } | Quantity)[];
    }
  | { readonly step: 'count'; readonly of: Selection; readonly what: Dimension | 'cell' }
  | { readonly step: 'calculate'; readonly operator: Operator; readonly left: Quantity; readonly right: Quantity };

export type Plan =
  | Quantity
  | { readonly step: 'name'; readonly of: Selection; readonly what: Dimension | 'colour' }
  | { readonly step: 'compare'; readonly left: Quantity; readonly relation: Relation; readonly right: Quantity }
  /** A look-up that the question does not wholly settle. */
  | { readonly step: 'assume'; readonly of: Selection }
  /** Whether values go up or down, from their net change in the direction of `sign`. */
  | { readonly step: 'direction'; readonly of: Quantity; readonly sign: -1 | 1 }
  | { readonly step: 'title'; readonly of: 'x axis' | 'y axis' | 'chart' };
