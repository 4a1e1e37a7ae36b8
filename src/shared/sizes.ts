export const MIB = 2 ** 20;
export const GIB = 2 ** 30;
export const MEMORY_PRESETS = [256, 512, 1024, 2048, 4096, 8192].map((mebibytes) => mebibytes * MIB);
export const DEFAULT_MEMORY_BYTES = GIB;

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

export function describeSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

/** In bytes. KB, MB and GB count in 1024s, as KiB, MiB and GiB do. */
export function readSize(text: string): number | undefined {
  const [, amount, unit = 'b'] = /^(\d+(?:\.\d+)?) *(?:([kmgt])i?)?b?$/i.exec(text) ?? [];
  return amount ? Math.round(Number(amount) * 1024 ** 'bkmgt'.indexOf(unit.toLowerCase())) : undefined;
}
