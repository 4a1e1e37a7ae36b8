import type { DesktopBridge } from '../../shared/bridge';
import { unwrap, WakelineError, type ErrorData } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import type { Method, Params } from '../../shared/requests';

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
    ? await overBridge(desktop, method, params, signal)
    : await post(`api/${method}`, 'application/json', JSON.stringify(params), signal);
  return reply as Replies[M];
}

/** A browser never tells a file's path, so the server gets a copy and names a path for it. */
export async function upload(file: File, signal: AbortSignal): Promise<string> {
  const reply = (await post('uploads', 'application/octet-stream', file, signal)) as { path: string };
  return reply.path;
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

async function post(url: string, type: string, body: BodyInit, signal?: AbortSignal): Promise<unknown> {
  const request = { method: 'POST', headers: { 'content-type': type }, body, signal };
  const response = await fetch(url, request).catch((error: unknown) => {
    throw signal?.aborted ? error : new WakelineError('IO', 'Wakeline does not answer. Is it still running?');
  });
  if (response.ok) return response.json();
  const { error } = (await response.json().catch(() => ({}))) as { error?: ErrorData };
  throw new WakelineError(error?.code ?? 'INTERNAL', error?.message ?? `HTTP status ${response.status}.`);
}
