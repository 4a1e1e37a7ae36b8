// Wraps node:fs, so that each change is a step, each sync is reported, and a full disk refuses what needs room.
// A write by some way that is not wrapped is still safe to judge: it counts as lost until a sync is reported.
import fs from 'node:fs';
import http from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import { idOf, listingOf } from '../listing';
import type { Synced } from '../protocol';
import { noteRefusal, report, state, step } from './faults';

const paths = new Map<number, string>();

export function wrap(owner, name: string, wrapper: (real: (...args) => any, ...args) => unknown) {
  const real = owner[name];
  owner[name] = function (...args) {
    return wrapper.call(this, real.bind(this), ...args);
  };
}

function needRoom(syscall: string) {
  if (state.fullAt === undefined) return;
  noteRefusal(syscall);
  throw Object.assign(new Error(`ENOSPC: no space left on device, ${syscall}`), { code: 'ENOSPC', syscall });
}

/** What a sync that starts now will have made durable. */
function contentOf(fd: number): Synced {
  const path = paths.get(fd)!;
  return fs.fstatSync(fd).isDirectory()
    ? { synced: 'folder', id: idOf(path), listing: listingOf(path) }
    : { synced: 'file', id: idOf(path), base64: fs.readFileSync(path, 'base64') };
}

const creates = (flags: unknown) => typeof flags === 'string' && /[wa]/.test(flags);

async function bytesOf(data) {
  if (typeof data === 'string' || ArrayBuffer.isView(data)) return Buffer.from(data as string);
  const pieces: Buffer[] = [];
  for await (const piece of data) pieces.push(Buffer.from(piece));
  return Buffer.concat(pieces);
}

/** As the system call does, a write that fills the disk says how much it wrote, and only the next one fails. */
function write(
  real: (...args) => unknown,
  bytes: Uint8Array,
  offset = 0,
  length?: number,
  position?: number,
) {
  const whole = length ?? bytes.length - offset;
  const work = (share?: number) => {
    if (share === undefined) needRoom('write');
    return real(bytes, offset, Math.ceil(whole * (share ?? 1)), position);
  };
  return step('write', work, { isDivisible: true });
}

function wrapHandles(prototype: object) {
  wrap(prototype, 'write', async (real, data, ...rest) =>
    typeof data === 'string' ? write(real, Buffer.from(data)) : write(real, data, ...rest),
  );
  for (const name of ['sync', 'datasync'])
    wrap(prototype, name, async function (real) {
      const content = contentOf(this.fd);
      await step(`sync of a ${content.synced}`, async () => {
        // Some file systems find no room only now.
        if (content.synced === 'file') needRoom('fsync');
        await real();
        report(content);
      });
    });
}

function wrapPromises() {
  const { promises } = fs;
  wrap(promises, 'open', async (real, path, flags, mode) => {
    const handle = await (creates(flags)
      ? step('open', async () => (needRoom('open'), real(path, flags, mode)))
      : real(path, flags, mode));
    paths.set(handle.fd, path);
    return handle;
  });
  wrap(promises, 'writeFile', async (_, target, data, { flag = 'w', mode, flush } = {} as any) => {
    const file = typeof target === 'string' ? await promises.open(target, flag, mode) : target;
    try {
      const bytes = await bytesOf(data);
      for (let at = 0; at < bytes.length;) at += (await file.write(bytes, at)).bytesWritten;
      if (flush) await file.sync();
    } finally {
      if (file !== target) await file.close();
    }
  });
  for (const name of ['mkdir', 'mkdtemp'])
    wrap(promises, name, (real, path, options) =>
      step(name, async () => (fs.existsSync(path) || needRoom(name), real(path, options))),
    );
  // A new name may need a new block of its folder.
  wrap(promises, 'rename', (real, from, to) =>
    step('rename', async () => (fs.existsSync(to) || needRoom('rename'), real(from, to))),
  );
  for (const name of ['rm', 'unlink'])
    wrap(promises, name, (real, ...args) => step('remove', () => real(...args)));
}

function wrapSynchronous() {
  wrap(fs, 'openSync', (real, path, flags, mode) => {
    const fd = creates(flags)
      ? step('open', () => (needRoom('open'), real(path, flags, mode)))
      : real(path, flags, mode);
    paths.set(fd, path);
    return fd;
  });
  // Given bytes, it goes through the functions that are wrapped here.
  wrap(fs, 'writeFileSync', (real, path, data, options) =>
    real(path, typeof data === 'string' ? Buffer.from(data) : data, options),
  );
  wrap(fs, 'writeSync', (real, fd, data, ...rest) =>
    fd <= 2 ? real(fd, data, ...rest) : write((...args) => real(fd, ...args), data, ...rest),
  );
  wrap(fs, 'fsyncSync', (real, fd) =>
    step('sync of a file', () => (needRoom('fsync'), real(fd), report(contentOf(fd)))),
  );
  for (const name of ['rmSync', 'unlinkSync'])
    wrap(fs, name, (real, ...args) => step('remove', () => real(...args)));
}

export async function wrapFileSystem() {
  const handle = await fs.promises.open(import.meta.filename);
  wrapHandles(Object.getPrototypeOf(handle));
  await handle.close();
  wrapPromises();
  wrapSynchronous();
  wrap(http, 'request', (real, ...args) => step('request to a bucket', () => real(...args)));
  syncBuiltinESMExports();
}
