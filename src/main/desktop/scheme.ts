import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { protocol } from 'electron';
import { CONTENT_SECURITY_POLICY } from '../../shared/bridge';
import { builtPath } from '../api/paths';

const SCHEME = 'wakeline';
export const PAGE_URL = `${SCHEME}://app/`;

const CONTENT_TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
  '.wasm': 'application/wasm',
};

/** By prefix, because Node gives every URL of a custom scheme the origin "null". */
export function isOwnUrl(url: string): boolean {
  return url.startsWith(PAGE_URL);
}

/** Must come before `ready`. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

async function respond(url: string): Promise<Response> {
  const root = builtPath('renderer');
  const { pathname } = new URL(url);
  const file = join(root, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
  if (!isOwnUrl(url) || !file.startsWith(root + sep)) throw new Error('Outside the bundle.');
  return new Response(await readFile(file), {
    headers: {
      'content-type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'x-content-type-options': 'nosniff',
    },
  });
}

export function servePage(): void {
  protocol.handle(SCHEME, ({ url }) => respond(url).catch(() => new Response(null, { status: 404 })));
}
