import type { DesktopBridge } from '../../shared/bridge';
import { unwrap, WakelineError, type ErrorData } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import type { Method, Params } from '../../shared/requests';
import { inPageTerms } from './wording';

declare global {
  interface Window {
    wakeline?: DesktopBridge<File>;
  }
}

/** Absent in a browser. */
export const desktop = window.wakeline;

export async function call<M extends Method>(
  method: M,
  params: Params<M>,
  signal?: AbortSignal,
): Promise<Replies[M]> {
  const reply = desktop
    ? overBridge(desktop, method, params, signal)
    : send('POST', `api/${method}`, params, signal);
  return (await reply.catch(reword)) as Replies[M];
}

function reword(error: unknown): never {
  if (error instanceof WakelineError) error.message = inPageTerms(error.message);
  throw error;
}

/** A browser never tells a file's path, so the server gets a copy and names a path for it. */
export async function upload(file: File, signal: AbortSignal): Promise<string> {
  const reply = (await send('POST', 'uploads', file, signal)) as { path: string };
  return reply.path;
}

export async function discardUploads(paths: string[]): Promise<void> {
  await send('DELETE', 'uploads', { paths });
}

type Download = Omit<Replies['export'], 'path'> & { download: string };

/** Nor can a browser name a path to write to, so the server keeps the file until it is fetched. */
export async function exportForDownload(params: Omit<Params<'export'>, 'path'>): Promise<Download> {
  return (await send('POST', 'exports', params).catch(reword)) as Download;
}

let lastRequestId = 0;

async function overBridge(
  bridge: DesktopBridge<File>,
  method: Method,
  params: unknown,
  signal?: AbortSignal,
): Promise<unknown> {
  const id = ++lastRequestId;
  const abort = () => bridge.abort(id);
  signal?.addEventListener('abort', abort);
  try {
    return unwrap(await bridge.request(id, method, params));
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}

async function send(method: string, url: string, content: unknown, signal?: AbortSignal): Promise<unknown> {
  const [type, body] =
    content instanceof File
      ? ['application/octet-stream', content]
      : ['application/json', JSON.stringify(content)];
  const request = { method, headers: { 'content-type': type }, body, signal };
  const response = await fetch(url, request).catch((error: unknown) => {
    throw signal?.aborted ? error : new WakelineError('IO', 'Wakeline does not answer. Is it still running?');
  });
  if (response.ok) return response.status === 204 ? undefined : response.json();
  const { error } = (await response.json().catch(() => ({}))) as { error?: ErrorData };
  throw new WakelineError(
    error?.code ?? 'INTERNAL',
    error?.message ?? `HTTP status ${response.status}.`,
    error?.choices,
  );
}
