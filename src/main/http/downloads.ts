import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename } from 'node:path';
import type { FastifyReply } from 'fastify';
import * as v from 'valibot';
import { unwrap, WakelineError } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import { EXPORT_FORMATS } from '../../shared/requests';
import type { Service } from '../api/service';
import { PrivateFolder } from './private-folder';

/** For one that nobody fetches. */
const LIFETIME_MS = 15 * 60_000;

/** The method checks the rest. */
const exportParams = v.looseObject({ format: v.picklist(EXPORT_FORMATS), path: v.optional(v.never()) });

const discard = (path: string): void => void rm(path, { force: true }).catch(() => {});

/** Exports for a browser, which cannot name a path, kept until it has fetched them. */
export class Downloads {
  private readonly folder = new PrivateFolder('exports');
  private readonly waiting = new Map<string, { path: string; name: string; bytes: number }>();

  constructor(private readonly service: Service) {}

  async prepare(params: unknown, signal: AbortSignal): Promise<Replies['export'] & { download: string }> {
    if (!v.is(exportParams, params)) {
      throw new WakelineError('BAD_REQUEST', `Give no "path", and a "format": ${EXPORT_FORMATS.join(', ')}.`);
    }
    const path = this.folder.newPath();
    const reply = unwrap(
      await this.service.request('export', { ...params, path }, signal),
    ) as Replies['export'];
    const id = basename(path);
    // The method has accepted the dataset's name, so it has only letters, digits, "_" and "-".
    this.waiting.set(id, { path, name: `${String(params.dataset)}.${params.format}`, bytes: reply.bytes });
    setTimeout(() => this.waiting.delete(id) && discard(path), LIFETIME_MS).unref();
    return { ...reply, download: `exports/${id}` };
  }

  send(id: string, reply: FastifyReply): FastifyReply {
    const file = this.waiting.get(id);
    if (!file) throw new WakelineError('NOT_FOUND', 'There is no such export. Each can be fetched once.');
    this.waiting.delete(id);
    return reply
      .headers({
        // Never a type that a browser would show on this origin.
        'content-type': 'application/octet-stream',
        'content-disposition': `attachment; filename="${file.name}"`,
        'content-length': file.bytes,
        'cache-control': 'no-store',
      })
      .send(createReadStream(file.path).once('close', () => discard(file.path)));
  }

  discardAll(): Promise<void> {
    return this.folder.remove();
  }
}
