/** Each rule, and whether it reports a fault or gives advice. */
export const SEVERITIES = {
  'missing-caption': 'warning',
  'placeholder-caption': 'warning',
  'duplicate-caption': 'warning',
  'missing-graphic': 'warning',
  'unmentioned-figure': 'warning',
  'label-before-caption': 'warning',
  'missing-panel': 'warning',
  'chart-contradiction': 'warning',
  'no-takeaway': 'hint',
  'unexplained-panels': 'hint',
  'unexplained-series': 'hint',
} as const;

export type RuleId = keyof typeof SEVERITIES;

export const RULE_IDS = Object.keys(SEVERITIES) as readonly RuleId[];
