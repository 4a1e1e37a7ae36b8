import type { Attribute } from '../../shared/log';
import { WakelineError } from '../../shared/errors';
import { suggestion } from '../../shared/query/tokens';
import type { Event, KindName, Match, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { NameType } from '../engine/mining/charts';
import type { Perspective } from '../engine/mining/perspective';
import type { Field, Vocabulary } from '../engine/query/bind';
import type { DatasetRecord } from '../engine/query/record';
import type { Version } from '../engine/query/version';
import type { Schema } from '../engine/store/schema';
import type { StoredRow } from '../engine/store/stored-row';
import type { Listing } from './listing';

export type ViewRequest = Pick<Request<'count'>, 'case' | 'caseByType' | 'activity' | 'foldCase'>;

/** A perspective with the names that users know its cases and activities by. */
export interface View extends Perspective {
  nameType: NameType;
  nameCase(value: Buffer): string;
  /** The query fields `case` and `activity`, which follow the perspective. */
  caseField: Field;
  activityField: Field;
}

/** What a kind makes of one dataset, whose columns and zone are its own. */
export interface Dialect {
  vocabulary: Vocabulary;
  attributes: Attribute[];
  /** The fields whose values can be listed and completed. */
  listed: ReadonlyMap<string, Listing>;
  /** The first of each is the default. */
  caseFields: string[];
  activityFields: string[];
  view(request: ViewRequest): View;
  toEvent(row: StoredRow): Event;
}

/** What only a chain has. */
export interface Chain {
  toBlock(row: StoredRow): Replies['block']['block'];
  toTransaction(row: StoredRow): Replies['transaction']['transaction'];
  /** From a chain id as a user or a node gives it to the dataset's fact, or throws BAD_REQUEST. */
  toChainFact(id: number | string): string;
  /** From that fact to what the API shows. */
  toChainId(fact: string): number | string;
}

/** All that differs between one sort of data and another. */
export interface Kind {
  name: KindName;
  schema: Schema;
  dialect(record: DatasetRecord): Dialect;
  /** What a pasted text names. */
  resolve(version: Version, text: string, dialect: Dialect): Promise<Omit<Match, 'dataset'>[]>;
  chain?: Chain;
}

export function unknownViewField(role: 'case' | 'activity', name: string, known: string[]): WakelineError {
  return new WakelineError('BAD_REQUEST', `"${name}" cannot be the ${role}. ${suggestion(name, known)}`);
}
