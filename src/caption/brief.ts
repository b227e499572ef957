import { vouchedFor } from './begun';
import type { Evidence } from './evidence';
import { type Forecast, forecastOf } from './forecast/forecast';
import { type Support, supportOf } from './support';
import type { DraftRequest } from './types';

/** What one figure's drafts are made from and judged by. */
export interface Brief {
  readonly request: DraftRequest;
  readonly evidence: Evidence;
  readonly support: Support;
  readonly forecast: Forecast;
}

export function briefOf(request: DraftRequest, evidence: Evidence): Brief {
  const support = vouchedFor(supportOf(evidence, request.paper), request.begun ?? '');
  return { request, evidence, support, forecast: forecastOf(request, evidence) };
}
