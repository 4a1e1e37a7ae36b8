export interface BlockId {
  number: number;
  hash: string;
}

/** The stored blocks from `from` to `to` were dropped for another branch. */
export interface Fork {
  /** When it was applied, in ISO UTC. */
  time: string;
  from: number;
  to: number;
  /** Of the block `to`, if it was known. */
  droppedHash: string | null;
  droppedEvents: number;
}
