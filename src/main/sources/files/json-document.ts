import { parse } from 'lossless-json';
import { parseJson, shapeFault, stringEnd } from '../../../shared/json-shape';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Decimal);
}

/** A number with a fraction, as it was written. */
export class Decimal {
  constructor(readonly text: string) {}

  toJSON(): number {
    return Number(this.text);
  }
}

/** A fraction that ends in a zero, as the id 1.10 does, or is longer than a double holds of a time. */
const LOSSY_FRACTION = /:\s*-?\d+\.(\d+0|\d{7,})\s*[,}]/;

/** One parsed JSON value, with what JSON.parse forgets: the lines of its objects and its long numbers. */
export class JsonDocument {
  readonly value: unknown;
  private lines?: Map<unknown, number>;
  private isExact = false;
  private hasFractions = false;

  constructor(
    private readonly text: string,
    readonly line: number,
    private readonly spansLines = false,
  ) {
    this.value = parseJson(text);
  }

  /** The line on which an object inside the value opens. */
  lineOf(object: unknown): number {
    if (!this.spansLines || object === this.value) return this.line;
    this.lines ??= this.findLines();
    return this.lines.get(object) ?? this.line;
  }

  /** Replaces, in place, each number that is too large to be exact by its text. */
  keepDigits(): void {
    if (this.isExact) return;
    this.isExact = true;
    this.restore((value, text) => (isInexact(value) ? text : value));
  }

  /** Replaces, in place, each number with a fraction by a `Decimal`, if any of them would lose digits. */
  keepFractions(): void {
    if (this.hasFractions) return;
    this.hasFractions = true;
    if (LOSSY_FRACTION.test(this.text))
      this.restore((value, text) => (Number.isInteger(value) ? value : new Decimal(text)));
  }

  private restore(choose: Choose): void {
    const options = {
      parseNumber: String,
      onDuplicateKey: ({ newValue }: { newValue: unknown }) => newValue,
    };
    restoreDigits(this.value, parse(this.text, null, options), choose);
  }

  /** A walk of the value meets its objects in the order of their opening braces. */
  private findLines(): Map<unknown, number> {
    const { text } = this;
    const lines = new Map<unknown, number>();
    let line = this.line;
    let at = 0;
    const visit = (value: unknown): void => {
      if (typeof value !== 'object' || value === null) return;
      if (isObject(value)) {
        for (; text[at] !== '{'; at = text[at] === '"' ? stringEnd(text, at) : at + 1) {
          if (text[at] === '\n') line++;
        }
        at++;
        lines.set(value, line);
      }
      Object.values(value).forEach(visit);
    };
    visit(this.value);
    return lines;
  }
}

export function isInexact(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** What to keep of a number, given also its text. */
type Choose = (value: number, text: string) => unknown;

function restoreDigits(value: unknown, exact: unknown, choose: Choose): void {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    const twin = (exact as JsonObject | undefined)?.[key];
    if (typeof member === 'number') (value as JsonObject)[key] = choose(member, twin as string);
    else restoreDigits(member, twin, choose);
  }
}

/** Why `text` is not JSON, and where. JSON.parse leaves the position out of some of its messages. */
export function findFault(text: string): { reason: string; position: number } {
  const fault = shapeFault(text);
  if (fault) return { reason: fault, position: 0 };
  try {
    parse(text, null, { onDuplicateKey: () => undefined });
  } catch (error) {
    const match = /^(.*) at position (\d+)$/s.exec(error instanceof Error ? error.message : '');
    if (match) return { reason: match[1].replaceAll('\n', '\\n'), position: Number(match[2]) };
  }
  return { reason: 'it cannot be parsed', position: 0 };
}
