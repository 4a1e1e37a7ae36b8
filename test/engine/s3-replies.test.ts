// Replies that Amazon's and others' storage give, and the test server does not.
import { Readable } from 'node:stream';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Bucket } from '../../src/main/engine/store/remote/bucket';
import { serveHttp } from '../support/http';

afterEach(() => vi.unstubAllEnvs());

const refuse = (reply, status, code, headers = {}) =>
  reply.writeHead(status, headers).end(`<Error><Code>${code}</Code><Message>no</Message></Error>`);

async function bucketAt(answer: Parameters<typeof serveHttp>[0]) {
  const endpoint = await serveHttp((request, reply) =>
    request.resume().on('end', () => answer(request, reply)),
  );
  const keys = { accessKeyId: 'id', secretAccessKey: 'secret' };
  const bucket = new Bucket({ url: 's3://bucket/folder', endpoint, region: 'us-east-1', ...keys }, 5000);
  onTestFinished(() => bucket.close());
  return bucket;
}

const read = async (bucket: Bucket) => String(await bucket.get('object', { bytes: 2 }));

test('a clock that is an hour off is corrected by the refusal', async () => {
  const date = new Date(Date.now() + 3_600_000);
  const bucket = await bucketAt(({ headers }, reply) => {
    const signed = String(headers['x-amz-date']).replace(/(....)(..)(..T..)(..)/, '$1-$2-$3:$4:');
    if (Math.abs(Date.parse(signed) - date.getTime()) < 900_000) reply.end('ok');
    else refuse(reply, 403, 'RequestTimeTooSkewed', { date: date.toUTCString() });
  });
  expect(await read(bucket)).toBe('ok');
});

test.each([
  [409, 'OperationAborted'],
  [400, 'BadDigest'],
  [503, 'SlowDown'],
])('%i %s passes', async (status, code) => {
  let requests = 0;
  const bucket = await bucketAt((_, reply) => (requests++ ? reply.end('ok') : refuse(reply, status, code)));
  expect(await read(bucket)).toBe('ok');
});

test('a bucket in another region names it', async () => {
  const bucket = await bucketAt((_, reply) =>
    refuse(reply, 301, 'PermanentRedirect', { 'x-amz-bucket-region': 'eu-west-1' }),
  );
  await expect(bucket.isEmpty()).rejects.toThrow('give --region eu-west-1.');
});

test("a proxy's refusal is reported by its status, and not tried again", async () => {
  let requests = 0;
  const bucket = await bucketAt((_, reply) => ++requests && reply.writeHead(403).end('<html><br>Denied <'));
  await expect(read(bucket)).rejects.toThrow('it answered 403');
  expect(requests).toBe(1);
});

test('an object that is gone already counts as deleted', async () => {
  const bucket = await bucketAt((_, reply) => refuse(reply, 404, 'NoSuchKey'));
  await expect(bucket.delete('object')).resolves.toBeUndefined();
});

test("the user's settings for Amazon's endpoints do not get in the way of another", async () => {
  vi.stubEnv('AWS_USE_DUALSTACK_ENDPOINT', 'true').stubEnv('AWS_USE_FIPS_ENDPOINT', 'true');
  expect(await read(await bucketAt((_, reply) => reply.end('ok')))).toBe('ok');
});

test('a list goes on past an empty page', async () => {
  const pages = {
    first: '<NextContinuationToken>second</NextContinuationToken>',
    second: '<Contents><Key>folder/a&amp;b</Key></Contents>',
  };
  const bucket = await bucketAt(({ url }, reply) =>
    reply.end(`<ListBucketResult>${pages[/token=(\w+)/.exec(url!)?.[1] ?? 'first']}</ListBucketResult>`),
  );
  expect(await bucket.list(1)).toEqual(['a&b']);
});

test('an upload that is stopped closes its file', async () => {
  const stopper = new AbortController();
  const bucket = await bucketAt(() => stopper.abort());
  const file = new Readable({ read() {} });
  file.push(Buffer.alloc(6 * 2 ** 20));
  await expect(bucket.upload('object', 0, () => file, stopper.signal)).rejects.toThrow('aborted');
  await vi.waitFor(() => expect(file.destroyed).toBe(true));
});
