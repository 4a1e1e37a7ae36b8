import type { Notice } from '../../shared/replies';
import type { Batch } from '../engine/store/batch';
import type { Claim, Fact } from '../engine/store/claims';

/** What a source makes of one chunk of its input. */
export interface Parsed {
  batch: Batch;
  claims: Claim[];
  facts: Fact[];
  /** By cause: the notices of all chunks are added up under these keys. */
  notices: Record<string, Notice>;
}
