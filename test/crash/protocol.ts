// What the harness and its child say to each other.
import type { Settings } from '../../src/main/engine/store/settings';
import type { Outcome } from '../../src/shared/errors';

export type Command =
  | { do: 'open'; directory: string; settings: Partial<Settings> }
  | { do: 'call'; method: string; params: object }
  | { do: 'append'; dataset: string; batch: unknown; forkFrom?: number }
  | { do: 'upkeep'; dataset: string; effort: 'routine' | 'thorough'; jobs: number }
  | { do: 'list leftovers' }
  | { do: 'make room' };

/** Strikes at one of the steps of a phase, each of which changes a file, the catalog or a bucket. */
export interface Fault {
  phase: string;
  /** Only steps of this name count, if it is given. */
  step?: string;
  /** How many pass unharmed. */
  after: number;
  kind: 'kill before' | 'kill during' | 'kill after' | 'fill';
  /** From 0 to 1: how far the step gets. */
  share: number;
}

export interface Order {
  phase: string;
  command: Command;
  /** Runs at the same time. */
  beside?: Command;
  fault?: Fault;
}

/** Files and folders by name. An id stays with its file through a rename. */
export type Listing = Record<string, { id: string; isFolder: boolean }>;

export type Synced =
  | { synced: 'file'; id: string; base64: string }
  | { synced: 'folder'; id: string; listing: Listing }
  | { synced: 'log'; name: string; bytes: number };

export interface Reply {
  outcome: Outcome<unknown>;
  /** The names of the steps, by phase. */
  steps: Record<string, string[]>;
  /** The first write that a full disk refused. */
  refused?: Place;
}

export interface Place {
  phase: string;
  step: string;
}

export type Report = Synced | Reply | { killed: Place };
