import type { Box, Point } from '../../types';
import { transpose } from '../patches';
import { difference, type Rgb } from '../rgb';
import type { Sheet } from './sheet';

/** A level or upright stroke. It runs `from` and `to` along its direction, and lies `at` a place across it. */
export interface Rule {
  readonly upright: boolean;
  readonly at: number;
  readonly from: number;
  readonly to: number;
  readonly thickness: number;
  readonly colour: Rgb;
  /** Its usual contrast. */
  readonly strength: number;
}

/** The picture as a rule of one direction sees it. */
export interface View {
  readonly length: number;
  readonly breadth: number;
  pixel(along: number, across: number): number;
  ink(along: number, across: number): number;
}

const SHORTEST_GRID = 150;
/** Thin lines of one colour differ by how they fall on the pixels. */
const GRID_TINTS = 60;

export const lengthOf = (rule: Rule): number => rule.to - rule.from;

/** One of several long lines of one colour and extent. */
export function isGridLine(rule: Rule, all: readonly Rule[], { layers: { unit } }: Sheet): boolean {
  const isTwin = ({ upright, from, to, colour }: Rule): boolean =>
    upright === rule.upright &&
    Math.abs(from - rule.from) + Math.abs(to - rule.to) < 10 * unit &&
    difference(colour, rule.colour) < GRID_TINTS;
  return lengthOf(rule) > SHORTEST_GRID * unit && all.filter(isTwin).length > 3;
}

export function viewOf({ ink, layers: { width, height } }: Sheet, upright: boolean): View {
  const [length, breadth] = upright ? [height, width] : [width, height];
  const pixel = (along: number, across: number): number => (upright ? along * width + across : across * width + along);
  return {
    length,
    breadth,
    pixel,
    ink: (along, across) => (across < 0 || across >= breadth ? 0 : (ink[pixel(along, across)] ?? 0)),
  };
}

export function boxOf({ upright, at, from, to, thickness }: Rule): Box {
  const box = { left: from, right: to, top: at - thickness / 2, bottom: at + thickness / 2 };
  return upright ? transpose(box) : box;
}

export function endsOf({ upright, at, from, to }: Rule): Point[] {
  return [from, to].map((along) => (upright ? [at, along] : [along, at]));
}

/** Rubs out a rule, but not the curves and markers that cross it. */
export function rubOutRule(rule: Rule, sheet: Sheet): void {
  const view = viewOf(sheet, rule.upright);
  const [first, last] = [
    Math.floor(rule.at - rule.thickness / 2 - 0.8),
    Math.floor(rule.at + rule.thickness / 2 + 0.8),
  ];
  const spared = (along: number): boolean => {
    let mass = 0;
    for (let across = first - 1; across <= last + 1; across++) mass += view.ink(along, across);
    return mass > rule.strength * (1.3 * rule.thickness + 1);
  };
  for (let along = Math.max(0, Math.floor(rule.from)); along < Math.min(view.length, rule.to); along++) {
    if (spared(along)) continue;
    for (let across = Math.max(0, first); across <= Math.min(view.breadth - 1, last); across++) {
      if (view.ink(along, across) <= 1.3 * rule.strength + 25) sheet.rubOut([view.pixel(along, across)], 0);
    }
  }
}
