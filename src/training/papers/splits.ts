import { z } from 'zod';
import { sum } from '../../chart/lists';
import { stableChance } from '../chance';

export const TRAIN = 'train';
export const VAL = 'val';
const TEST = 'test';

/** Splits are typed by hand, and `Train ` must not hold a paper out. */
export const splitSchema = z.string().trim().toLowerCase();

const VAL_SHARE = 0.1;
const TEST_SHARE = 0.1;
/** With few projects, the hash alone can hold out most of the captions. */
const MOST_HELD_OUT = 0.35;

/** Gives each project, named with its count of captions, a split. Given two, one trains and one is held out. */
export function splitProjects(captions: ReadonlyMap<string, number>): Map<string, string> {
  const projects = [...captions]
    .map(([name, count]) => ({ name, count, chance: stableChance(name) }))
    .sort((a, b) => a.chance - b.chance);
  let room = MOST_HELD_OUT * sum([...captions.values()]);
  const splits = new Map<string, string>();
  for (const { name, count, chance } of projects) {
    const heldOut = chance < VAL_SHARE + TEST_SHARE && count <= room;
    if (heldOut) room -= count;
    splits.set(name, !heldOut ? TRAIN : chance < VAL_SHARE ? VAL : TEST);
  }
  if (projects.length > 1 && ![...splits.values()].includes(VAL)) {
    const smallest = projects.reduce((a, b) => (b.count < a.count ? b : a));
    const chosen = projects.find(({ name }) => splits.get(name) === TEST) ?? smallest;
    splits.set(chosen.name, VAL);
  }
  return splits;
}
