import { writtenCaption } from '../neighbours';
import { isFinding } from '../rules/from-picture';
import type { ChartRule } from './types';

const STATES_FINDING =
  /\b(?:ris(?:e|es|ing)|rose|increas|decreas|grow|climb|improv|reduc|fall|fell|drop|declin|decay|peak|plateau|saturat|converge[sd]?\b|outperform|exceed|beats?\b|reach|achiev|remain|stay|agree|match|dominat|scales\b|becom|tends?\b|leads?\b|yields?\b|than\b|(?:show|suggest|indicat|demonstrat|reveal|see|observ|not)\w* that|(?:high|low|larg|small|great|fast|slow)(?:er|est)\b|better|best|wors[et]|similar|consistent|while|whereas)/i;
const TELLS_APART =
  /\b(?:red|blue|green|orange|purple|black|gr[ae]y|yellow|cyan|magenta|brown|pink|colou?r|solid|dash|dot|thick|thin|dark|light|shad|circle|square|triangle|cross|marker|symbol|above|below|upper|lower|top|bottom|each|individual|per\b|different|respectively|lines|curves|legend)/i;

/** More series than this are an ensemble, whose members need no names. */
const MOST_NAMEABLE = 6;

export const noTakeaway: ChartRule = (_paper, figure, { readings }) => {
  const caption = writtenCaption(figure);
  const fact = readings.flatMap(({ facts }) => facts).find(isFinding);
  if (!caption || !fact || STATES_FINDING.test(caption.text)) return [];
  return [
    {
      span: caption.span,
      message: `The caption says what is plotted, but not what it shows. For instance: ${fact.text}`,
    },
  ];
};

export const unexplainedSeries: ChartRule = (_paper, figure, { readings }) => {
  const caption = writtenCaption(figure);
  const panels = readings.flatMap(({ chart }) => chart.panels);
  // One legend may serve every panel.
  if (!caption || panels.some(({ series }) => series.some(({ name }) => name !== null))) return [];
  const count = panels.find(
    ({ kind, series }) => /line|bar|scatter/.test(kind) && series.length > 1 && series.length <= MOST_NAMEABLE,
  )?.series.length;
  const said = [caption, ...figure.panels.flatMap((panel) => panel.caption ?? [])].some(({ text }) =>
    TELLS_APART.test(text),
  );
  if (count === undefined || said) return [];
  return [
    {
      span: caption.span,
      message: `The chart has ${count} series, and neither a legend nor the caption tells them apart.`,
    },
  ];
};
