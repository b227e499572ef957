import { type Rule, viewOf } from './rules';
import type { Sheet } from './sheet';

const LONGEST_TICK = 13;
const FEWEST_TICKS = 3;
const THICKEST_TICK = 5.5;

/** The tick marks on both sides of an axis. */
export function ticksOf(axis: Rule, sheet: Sheet): Rule[] {
  const view = viewOf(sheet, axis.upright);
  const { unit } = sheet.layers;
  const faintest = Math.max(15, 0.3 * axis.strength);
  return [-1, 1].flatMap((side) => {
    const start = Math.floor(axis.at + side * (axis.thickness / 2 + 1.2));
    const reachAt = (along: number): number => {
      let reach = 0;
      while (reach <= LONGEST_TICK * unit && view.ink(along, start + side * reach) >= faintest) reach++;
      return reach;
    };
    const ticks: Rule[] = [];
    for (let along = Math.max(0, axis.from - 1); along <= axis.to; along++) {
      const first = along;
      let [mass, moment, reach] = [0, 0, 0];
      for (; along < view.length && reachAt(along) > 0; along++) {
        mass += view.ink(along, start);
        moment += view.ink(along, start) * (along + 0.5);
        reach = Math.max(reach, reachAt(along));
      }
      if (reach < 1 || reach > LONGEST_TICK * unit || along - first > THICKEST_TICK * unit) continue;
      const tip = start + 0.5 + side * (reach - 0.5);
      ticks.push({
        ...axis,
        upright: !axis.upright,
        at: moment / mass,
        from: Math.min(axis.at, tip),
        to: Math.max(axis.at, tip),
        thickness: along - first,
      });
    }
    // A curve that crosses a grid line, or a whisker that meets a box, leaves a stub or two.
    return ticks.length >= FEWEST_TICKS ? ticks : [];
  });
}
