import { hasCode } from '../../../shared/errors';
import { indexFile, type Dataset } from '../dataset';
import type { Version } from '../query/version';
import { checkOf, faultOf, type FileCheck } from '../store/file-check';
import { countersObject, MANIFEST, readManifest } from './manifest';
import type { Round } from './round';
import type { Uploads } from './uploads';

/** Checks what a dataset's bucket holds against the catalog. */
export class Audit {
  constructor(
    private readonly dataset: Dataset,
    private readonly uploads: Uploads,
    private readonly round: Round,
  ) {}

  /** Whether the bucket should hold it. */
  expects(object: string): boolean {
    return !!this.dataset.version.record.home?.isAttached || this.uploads.has(object);
  }

  async faultOf(
    object: string,
    expected: Partial<FileCheck> & { bytes: number },
  ): Promise<string | undefined> {
    const { bucket, signal } = this.round;
    const body = await bucket.get(object, { bytes: expected.bytes }, { signal });
    return body ? faultOf(checkOf(body), expected) : 'it is missing';
  }

  /** In the next round. Its local copy stays until then. */
  async sendAgain(object: string): Promise<void> {
    this.dataset.parts.storage.diskCache.forget(object);
    await this.uploads.record(object, { isVerified: false });
  }

  /** Returns the damaged ones among this store's indexes, counters and manifest, which the next round replaces. */
  async checkDerived({ record, indexes, segments }: Version): Promise<string[]> {
    if (record.home?.isAttached) return [];
    const { catalog } = this.dataset.parts;
    const expected = new Map<string, () => (Partial<FileCheck> & { bytes: number }) | undefined>();
    for (const { entry } of indexes) expected.set(indexFile(entry), () => entry);
    for (const { stamp } of segments) {
      expected.set(countersObject(stamp, record.zone), () => {
        const packed = catalog.get('counters', record.name, stamp);
        return packed && checkOf(packed);
      });
    }
    const damaged: string[] = [];
    for (const [object, checkOfObject] of expected) {
      const check = this.uploads.has(object) && checkOfObject();
      if (!check || !(await this.faultOf(object, check))) continue;
      await this.sendAgain(object);
      damaged.push(object);
    }
    await readManifest(this.round.bucket, this.round.signal).catch((error: unknown) => {
      if (!hasCode(error, 'DAMAGED') && !hasCode(error, 'NOT_FOUND')) throw error;
      damaged.push(MANIFEST);
    });
    return damaged;
  }
}
