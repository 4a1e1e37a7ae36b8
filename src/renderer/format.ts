const LOCALE = 'en-US';
const whole = new Intl.NumberFormat(LOCALE);
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumFractionDigits: 1 });
const percent = new Intl.NumberFormat(LOCALE, { style: 'percent', maximumFractionDigits: 1 });
const exact = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 18 });

export function formatCount(count: number | bigint): string {
  return whole.format(count);
}

export function formatCompact(count: number): string {
  return count < 10_000 ? whole.format(count) : compact.format(count);
}

export function formatShare(part: number, total: number): string {
  const share = total ? part / total : 0;
  // Rounding must not turn "some" into none or all.
  if (share > 0 && share < 0.001) return '<0.1%';
  return share > 0.999 && share < 1 ? '>99.9%' : percent.format(share);
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${count === 1 ? noun : `${noun.replace(/ty$/, 'tie')}s`}`;
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${units[power]}`;
}

/** Exact at any size, since Intl reads decimal strings without going through a float. */
export function formatUnits(amount: string, decimals: number): string {
  return exact.format(`${amount}E-${decimals}` as Intl.StringNumericLiteral);
}

export function shortHex(hex: string): string {
  return hex.length > 14 ? `${hex.slice(0, 8)}…${hex.slice(-4)}` : hex;
}

export function caseTitle(id: string): string {
  if (/^case\b/i.test(id)) return id;
  return `Case ${/^0x[\da-f]{40,}$/i.test(id) ? shortHex(id) : id}`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function sum<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}
