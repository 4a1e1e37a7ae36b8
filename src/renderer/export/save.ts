import type { EXPORT_FORMATS } from '../../shared/requests';
import { call, desktop, exportForDownload } from '../api/client';
import { paramsOf, type Selection } from '../dataset/selection';

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface Saved {
  /** The path on the desktop, the file's name in a browser. */
  place: string;
  bytes: number;
}

/** Null if the user closed the save dialog. */
export async function save(selection: Selection, format: ExportFormat, job: string): Promise<Saved | null> {
  const name = `${selection.dataset.name}.${format}`;
  const params = { ...paramsOf(selection), format, job };
  if (desktop) {
    const path = await desktop.chooseSavePath(name);
    return path ? { place: path, bytes: (await call('export', { ...params, path })).bytes } : null;
  }
  const { download, bytes } = await exportForDownload(params);
  Object.assign(document.createElement('a'), { href: download, download: name }).click();
  return { place: name, bytes };
}
