import { once } from 'node:events';
import { chmodSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { dirname, join } from 'node:path';
import { toErrorData, WakelineError, type ErrorData } from '../../shared/errors';
import { ChannelClient } from './channel-client';
import { canonicalPath, storeId } from './paths';
import type { Channel } from './protocol';
import { readSecret } from './secret';
import { socketChannel } from './socket-channel';

/** macOS allows 104 bytes with the terminator, and a longer path is cut short without an error. */
const MAX_SOCKET_PATH_BYTES = 103;
const usesPipes = process.platform === 'win32';
const HOLDER_LOST: ErrorData = {
  code: 'IO',
  message: 'The process that held the store ended before it answered.',
};

/** Where a store's holder may be listening, best first. */
function addressesOf(store: string): string[] {
  if (usesPipes) {
    // Pipe names are open to all users, so this one cannot be guessed without the secret.
    const secret = readSecret(store);
    return secret ? [`\\\\.\\pipe\\wakeline-${storeId(store, secret)}`] : [];
  }
  // The second is for long paths and file systems without sockets. TMPDIR would differ between processes.
  return [
    join(canonicalPath(store), 'run', 'socket'),
    `/tmp/wakeline-${process.getuid?.()}/${storeId(store)}`,
  ].filter((path) => Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES);
}

function isInOwnFolder(address: string): boolean {
  try {
    const folder = lstatSync(dirname(address));
    return folder.isDirectory() && folder.uid === process.getuid?.();
  } catch {
    return false;
  }
}

function makeRoomFor(address: string): void {
  const folder = dirname(address);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!isInOwnFolder(address)) throw new Error(`${folder} belongs to another user`);
  chmodSync(folder, 0o700);
  // The caller holds the store, so a socket here was left by a process that was killed.
  rmSync(address, { force: true });
}

/** Close the server before letting go of the store: closing removes whichever socket has its name. */
export async function listenAsHolder(store: string, onClient: (channel: Channel) => void): Promise<Server> {
  let failure: unknown;
  for (const address of addressesOf(store)) {
    try {
      if (!usesPipes) makeRoomFor(address);
      const server = createServer((socket) => onClient(socketChannel(socket))).listen(address);
      await once(server, 'listening');
      return server;
    } catch (error) {
      failure = error;
    }
  }
  throw new WakelineError('IO', `Cannot open the store's socket: ${toErrorData(failure).message}`);
}

/** Nothing if no holder greets us in time. */
export async function reachHolder(store: string, patienceMs: number): Promise<ChannelClient | undefined> {
  for (const address of addressesOf(store)) {
    if (!usesPipes && !isInOwnFolder(address)) continue;
    const socket = connect(address);
    const timer = setTimeout(() => socket.destroy(), patienceMs);
    const client = new ChannelClient(socketChannel(socket), () => HOLDER_LOST);
    try {
      await client.ready;
      return client;
    } catch {
      continue;
    } finally {
      clearTimeout(timer);
    }
  }
  return undefined;
}
