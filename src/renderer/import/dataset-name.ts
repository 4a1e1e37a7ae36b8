import type { DatasetSummary } from '../../shared/replies';

/** A valid dataset name made from a file or folder name. */
export function nameFromFile(fileName: string): string {
  return fileName
    .split(/[./]/)[0]
    .replace(/[^\w-]+/g, '-')
    .slice(0, 40);
}

export function freeName(wanted: string, datasets: DatasetSummary[]): string {
  let name = wanted;
  for (let suffix = 2; datasets.some((dataset) => dataset.name === name); suffix++)
    name = `${wanted}-${suffix}`;
  return name;
}
