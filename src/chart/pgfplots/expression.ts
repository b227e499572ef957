/** A value for each name in an expression. NaN is a value that is left out of a plot. */
export type Variables = (name: string) => number | undefined;
export type Formula = (variables: Variables) => number;

const DEGREE = Math.PI / 180;
const TOKEN =
  /\s*(\d+\.?\d*(?:e[-+]?\d+)?|\.\d+(?:e[-+]?\d+)?|\\thisrow(?:no)?\s*\{[^{}]*\}|\\?[a-z_]\w*|\*\*|[<>=!]=|&&|\|\||\S)/giy;
const MAX_TOKENS = 500;

type Operation = (a: number, b: number) => number;

/** With how tightly each binds. */
const OPERATORS = new Map<string, readonly [number, Operation]>([
  ['||', [1, (a, b) => Number(Boolean(a || b))]],
  ['&&', [2, (a, b) => Number(Boolean(a && b))]],
  ['==', [3, (a, b) => Number(a === b)]],
  ['!=', [3, (a, b) => Number(a !== b)]],
  ['<', [3, (a, b) => Number(a < b)]],
  ['>', [3, (a, b) => Number(a > b)]],
  ['<=', [3, (a, b) => Number(a <= b)]],
  ['>=', [3, (a, b) => Number(a >= b)]],
  ['+', [4, (a, b) => a + b]],
  ['-', [4, (a, b) => a - b]],
  ['*', [5, (a, b) => a * b]],
  ['/', [5, (a, b) => a / b]],
  ['^', [7, Math.pow]],
  ['**', [7, Math.pow]],
]);
const SIGN_BINDING = 6;
const CONSTANTS = new Map(Object.entries({ pi: Math.PI, e: Math.E, nan: NaN, inf: Infinity }));

type Functions = ReadonlyMap<string, (...values: number[]) => number>;

/** PGF measures angles in degrees, unless told otherwise; gnuplot in radians. */
function functionsFor(angleUnit: number): Functions {
  const { abs, sqrt, exp, log10, log2, floor, ceil, round, sign, min, max, pow, sinh, cosh, tanh } = Math;
  return new Map(
    Object.entries({
      ...{ abs, sqrt, exp, log10, log2, floor, ceil, round, sign, min, max, pow, sinh, cosh, tanh },
      ln: Math.log,
      log: Math.log,
      int: Math.trunc,
      mod: (a: number, b: number) => a % b,
      deg: (a: number) => a / DEGREE,
      rad: (a: number) => a * DEGREE,
      sin: (a: number) => Math.sin(a * angleUnit),
      cos: (a: number) => Math.cos(a * angleUnit),
      tan: (a: number) => Math.tan(a * angleUnit),
      asin: (a: number) => Math.asin(a) / angleUnit,
      acos: (a: number) => Math.acos(a) / angleUnit,
      atan: (a: number) => Math.atan(a) / angleUnit,
      ifthenelse: (test: number, a: number, b: number) => (test ? a : b),
    }),
  );
}

const FUNCTIONS = { degrees: functionsFor(DEGREE), radians: functionsFor(1) };

/** The source uses something that is not understood here, so its numbers cannot be vouched for. */
export class Unreadable extends Error {}

export function orElse<T>(read: () => T, whenUnreadable: T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return whenUnreadable;
    throw error;
  }
}

/** Parses a pgfmath expression. No code is ever run. The formula throws `Unreadable` for a name with no value. */
export function parseFormula(text: string, angles: keyof typeof FUNCTIONS = 'degrees'): Formula {
  const tokens = [...text.matchAll(TOKEN)].map(([, token = '']) => token).reverse();
  const take = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;
  const refuse = (): never => {
    throw new Unreadable(text);
  };

  function conditional(): Formula {
    const test = binary(0);
    if (!take('?')) return test;
    const whenTrue = conditional();
    const whenFalse = take(':') ? conditional() : refuse();
    return (variables) => (test(variables) ? whenTrue : whenFalse)(variables);
  }

  function binary(loosest: number): Formula {
    let formula = operand();
    for (;;) {
      const [binding = 0, operate] = OPERATORS.get(tokens.at(-1) ?? '') ?? [];
      if (!operate || binding <= loosest) return formula;
      tokens.pop();
      const [left, right] = [formula, binary(binding)];
      formula = (variables) => operate(left(variables), right(variables));
    }
  }

  function operand(): Formula {
    const token = tokens.pop() ?? refuse();
    if (token === '-' || token === '+') {
      const inner = binary(SIGN_BINDING);
      return token === '+' ? inner : (variables) => -inner(variables);
    }
    if (token === '(' || token === '{') {
      const inner = conditional();
      return take(token === '(' ? ')' : '}') ? inner : refuse();
    }
    if (/^\.?\d/.test(token)) return () => Number(token);
    if (!take('(')) return (variables) => variables(token) ?? CONSTANTS.get(token) ?? refuse();
    const apply = FUNCTIONS[angles].get(token) ?? refuse();
    const values = [conditional()];
    while (take(',')) values.push(conditional());
    return take(')') ? (variables) => apply(...values.map((value) => value(variables))) : refuse();
  }

  const formula = tokens.length <= MAX_TOKENS ? conditional() : refuse();
  return tokens.length === 0 ? formula : refuse();
}

/** The value of an expression with no variable. */
export function constantValue(text: string): number {
  const plain = text.trim() === '' || /^\s*nan\s*$/i.test(text) ? NaN : Number(text);
  return Number.isNaN(plain) && /\S/.test(text) ? parseFormula(text.toLowerCase())(() => undefined) : plain;
}
