export interface CallContext<Progress = unknown> {
  readonly signal: AbortSignal;
  readonly report: (progress: Progress) => void;
}

/** What a child offers: methods that take one cloneable value and give one back. */
export type Service<Methods> = {
  readonly [Name in keyof Methods]: (input: never, context: CallContext) => Promise<unknown>;
};

export type Request =
  | { readonly kind: 'call'; readonly id: number; readonly method: string; readonly input: unknown }
  | { readonly kind: 'cancel'; readonly id: number };

export type Reply =
  | { readonly kind: 'progress' | 'result'; readonly id: number; readonly value: unknown }
  | { readonly kind: 'failure'; readonly id: number; readonly message: string; readonly isInputError: boolean };
