import type { Range } from '../../shared/ranges';
import type { Fact } from '../engine/store/claims';
import type { ParseOptions } from './evm/parse-chunk';
import type { Chunk } from './files/chunk';
import type { SniffOptions } from './files/chunks';
import type { Input } from './files/inputs';
import type { Parsed } from './parsed';

/** Consecutive blocks of a chunk, and what they offer to tell their chain by, if anything. */
export interface Clue {
  blocks: Range;
  origin: number;
  evidence?: unknown;
}

/** What is known of an import's chain apart from its files. */
export interface Destination {
  dataset: string;
  blocks: Range[];
  /** The chain id that the dataset has, and the one that the user gave. */
  storedId?: string;
  statedId?: string;
}

export type ParsedChunk = Parsed & { clues?: Clue[] };

/** How the files of one kind of chain are read. */
export interface ChainFiles {
  /** The options of an import that apply. */
  options: ('chainId' | 'covers' | 'address' | 'timeFormat' | 'encoding' | 'sheet')[];
  looksLike(input: Input, scope: SniffOptions): Promise<boolean>;
  parseChunk(chunk: Chunk, options: ParseOptions): Promise<ParsedChunk>;
  /** Facts that cost too much to work out for every chunk, from the clues of a whole import. */
  followClues?(clues: Clue[], destination: Destination): Promise<Fact[]>;
}
