import type { Chart } from '../types';

export function answerFromChart(chart: Chart, question: string): { answer: string | null; working: string } {
  return { answer: null, working: `No plan over ${chart.panels.length} panels fits "${question}".` };
}
