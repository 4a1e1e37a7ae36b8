import { createHash } from 'node:crypto';
import { isAbsolute, normalize } from 'node:path';
import { WakelineError } from '../../../shared/errors';
import type { SourceKind } from '../../../shared/sources';

/** What the text of a source names. */
export interface Address {
  kind: SourceKind;
  /** Safe to show and to store anywhere. */
  shown: string;
}

export interface KafkaAddress {
  brokers: string[];
  topic: string;
  usesTls: boolean;
  user?: string;
  password?: string;
}

const KAFKA_URL = /^kafka(s?):\/\/(?:([^:]*)(?::(.*))?@)?([^/@]+)\/([\w.-]{1,249})$/is;
const BROKER = /^([\w.-]+)(?::(\d{1,5}))?$/;
const KAFKA_PORT = '9092';

/** It never quotes the source, which may hold a key. */
const refusal = (message: string): WakelineError => new WakelineError('BAD_REQUEST', message);

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function kafkaAddress(source: string): KafkaAddress {
  const match = KAFKA_URL.exec(source);
  const brokers = match?.[4].split(',').map((broker) => BROKER.exec(broker));
  if (!match || !brokers?.every((broker) => broker !== null))
    throw refusal('A Kafka source is kafka://HOST:PORT/TOPIC, or kafkas://HOST:PORT/TOPIC for TLS.');
  const [, secure, user, password, , topic] = match;
  return {
    brokers: brokers.map(([, host, port = KAFKA_PORT]) => `${host}:${port}`),
    topic,
    usesTls: secure !== '',
    user: user && decoded(user),
    password: password && decoded(password),
  };
}

export function addressOf(source: string): Address {
  if (source === 'random') return { kind: 'random', shown: source };
  if (/^kafkas?:/i.test(source)) {
    const { brokers, topic, usesTls } = kafkaAddress(source);
    return { kind: 'kafka', shown: `kafka${usesTls ? 's' : ''}://${brokers.join(',')}/${topic}` };
  }
  if (/^https?:/i.test(source)) {
    if (!URL.canParse(source)) throw refusal('The source begins like a URL, but is not one.');
    const { origin, pathname, search } = new URL(source);
    return { kind: 'chain', shown: pathname + search === '/' ? origin : `${origin}/…` };
  }
  if (isAbsolute(source)) return { kind: 'file', shown: normalize(source) };
  throw refusal(
    'A source is an http:// or https:// URL, kafka://HOST:PORT/TOPIC, the absolute path of a file, or "random".',
  );
}

/** The same whenever this source is added to this dataset. A chain has one source, whoever provides it. */
export function sourceId(dataset: string, { kind, shown }: Address): string {
  const place = kind === 'chain' ? '' : shown;
  return `${kind}-${createHash('sha256').update(`${dataset}/${place}`).digest('hex').slice(0, 10)}`;
}
