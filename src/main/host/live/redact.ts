import { addressOf, decoded, kafkaAddress } from './address';
import type { SourceSettings } from './follower';

const HIDDEN = '…';
/** A shorter secret is hidden only where it stands alone, or it would be found inside other words. */
const LONG_SECRET = 8;
/** Parts of providers' URLs that are no keys, and that messages need. */
const PLAIN_PART = /^(.{1,3}|v\d+(_\d+)*|datasets?|stream|ethereum|starknet|mainnet|sepolia|bearer|basic)$/i;

const literal = (text: string): string => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`);
const keysAmong = (parts: string[]): string[] => parts.filter((part) => !PLAIN_PART.test(part));

function login(user = '', password = ''): string[] {
  return user || password ? [user, password, Buffer.from(`${user}:${password}`).toString('base64')] : [];
}

function secretsInSource(source: string): string[] {
  const { kind } = addressOf(source);
  if (kind === 'kafka') {
    const { user, password } = kafkaAddress(source);
    return login(user, password);
  }
  if (kind !== 'chain') return [];
  const { username, password, pathname, search, hash } = new URL(source);
  const values = search.split(/[?&]/).map((pair) => pair.slice(pair.indexOf('=') + 1));
  return [
    ...login(decoded(username), decoded(password)),
    ...keysAmong([username, password, ...pathname.split('/'), ...values, hash.slice(1)]),
  ];
}

function patternOf(secret: string): string {
  if (secret.length < LONG_SECRET) return `(?<![A-Za-z0-9])${literal(secret)}(?![A-Za-z0-9])`;
  // A message that was cut short may end in the start of a key.
  return `${literal(secret)}|${literal(secret.slice(0, LONG_SECRET))}[\\w%+=-]*`;
}

/** Returns what takes a source's keys and passwords out of any text, however they are encoded there. */
export function redactorFor({
  source,
  headers = {},
  user,
  password,
}: SourceSettings): (text: string) => string {
  const secrets = [
    ...secretsInSource(source),
    ...login(user, password),
    ...Object.values(headers).flatMap((value) => keysAmong([value, ...value.split(/[ ,;=]/)])),
  ];
  const spellings = secrets.flatMap((secret) => [
    secret,
    decoded(secret),
    encodeURIComponent(Buffer.from(secret).toString()),
    JSON.stringify(secret).slice(1, -1),
  ]);
  const patterns = [...new Set(spellings)]
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map(patternOf);
  const anySecret = patterns.length > 0 ? new RegExp(patterns.join('|'), 'g') : undefined;
  return (text) => {
    const withoutUrls = text
      .replaceAll(/(?<=:\/\/)[^\s/]*@/g, '')
      .replaceAll(/(?<=https?:\/\/[^\s/?#]{1,300})[/?#][^\s"'<>]*[^\s"'<>.,:;)]/gi, `/${HIDDEN}`);
    return anySecret ? withoutUrls.replaceAll(anySecret, HIDDEN) : withoutUrls;
  };
}
