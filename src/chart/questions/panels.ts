import { distinct } from '../lists';
import type { Chart, ChartPanel } from '../types';
import { stemOf, wordsOf } from './words';

const GRAMMAR = /^(.{1,2}|the|and|for|per|with|over)$/;

/** Where panels plot different quantities, keeps those that the question names: the highest accuracy is never a loss. */
export function withAskedPanels(chart: Chart, question: string): Chart {
  // A panel without a label may share its neighbour's axis.
  if (chart.panels.some(({ y }) => !y.label)) return chart;
  const stemsOf = (text: string | null): string[] => wordsOf(text ?? '').map(stemOf);
  const asked = new Set(stemsOf(question));
  const labels = distinct(chart.panels.map(({ y }) => y.label)).map(stemsOf);
  const isTelling = (stem: string): boolean => !GRAMMAR.test(stem) && !labels.every((label) => label.includes(stem));
  const isNamed = ({ y }: ChartPanel): boolean => stemsOf(y.label).some((stem) => asked.has(stem) && isTelling(stem));
  return chart.panels.some(isNamed) ? { ...chart, panels: chart.panels.filter(isNamed) } : chart;
}
