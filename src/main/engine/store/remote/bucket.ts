import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3Client,
  type S3ServiceException,
} from '@aws-sdk/client-s3';
import pRetry from 'p-retry';
import { BUCKET_URL, type BucketAccess } from '../../../../shared/buckets';
import { hasCode, reasonOf, WakelineError } from '../../../../shared/errors';
import { tooLarge } from '../../../../shared/limits';
import { describeSize, GIB } from '../../../../shared/sizes';

const RETRIES = 4;
/** An object is read into memory. Segments and indexes stay far below this. */
const MAX_OBJECT_BYTES = GIB;
/** A transfer may be this slow before it counts as stalled. */
const SLOWEST_BYTES_PER_MS = 50;
const PASSING_STATUSES = [408, 429];
const PASSING_ERRORS = ['RequestTimeout', 'OperationAborted', 'BadDigest', 'IncompleteBody'];

// Its notice is about later versions of the library, which are no business of a user's.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

export interface Transfer {
  signal?: AbortSignal;
  /** Told of each request. */
  onRequest?(): void;
}

/** A reply that is not S3's own, such as a proxy's page, gives another class of error with the same members. */
type Failure = Error &
  Partial<Pick<S3ServiceException, '$response'>> & {
    $metadata?: { httpStatusCode?: number; clockSkewCorrected?: boolean };
  };

function statusOf(error: unknown): number | undefined {
  const status = (error as Failure).$metadata?.httpStatusCode ?? 0;
  return status >= 300 ? status : undefined;
}

const isMissing = (error: unknown): boolean => error instanceof Error && error.name === 'NoSuchKey';

function isWorthRetrying(error: Failure): boolean {
  if (hasCode(error, 'TOO_LARGE')) return false;
  // The client has taken the server's time from the refusal, and signs the next request with it.
  if (error.$metadata?.clockSkewCorrected) return true;
  const status = statusOf(error) ?? 500;
  return status >= 500 || PASSING_STATUSES.includes(status) || PASSING_ERRORS.includes(error.name);
}

async function readWithin(body: AsyncIterable<Buffer>, mostBytes: number, url: string): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let length = 0;
  for await (const piece of body) {
    if ((length += piece.length) > mostBytes)
      throw tooLarge(`${url} has more than ${describeSize(mostBytes)}, the most that is allowed.`);
    pieces.push(piece);
  }
  return Buffer.concat(pieces, length);
}

/** A server's own words may quote the request and its keys. */
function causeOf(error: Failure, region: string): string {
  const status = statusOf(error);
  if (!status) return reasonOf(error) || 'it cannot be reached';
  const answer = `it answered ${status} ${error.name}`;
  const actual = error.$response?.headers['x-amz-bucket-region'] ?? region;
  const isElsewhere = actual !== region && /^[\w-]+$/.test(actual);
  return isElsewhere ? `${answer}. The bucket is in another region: give --region ${actual}` : answer;
}

/** One folder of a bucket. Each call is retried whole, since the client's own retries end where a body begins. */
export class Bucket {
  private readonly client: S3Client;
  private readonly Bucket: string;
  private readonly prefix: string;

  constructor(
    private readonly access: BucketAccess,
    private readonly timeoutMs: number,
  ) {
    const { url, endpoint, region, ...credentials } = access;
    const [, name = '', folder = ''] = BUCKET_URL.exec(url) ?? [];
    this.Bucket = name;
    this.prefix = folder && `${folder}/`;
    this.client = new S3Client({
      endpoint,
      region,
      credentials,
      forcePathStyle: endpoint !== undefined,
      maxAttempts: 1,
      // All is stated here, so that the client looks nothing up on the network or in the user's files.
      defaultsMode: 'standard',
      ignoreConfiguredEndpointUrls: true,
      useDualstackEndpoint: false,
      useFipsEndpoint: false,
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
    });
  }

  urlOf(object: string): string {
    return `s3://${this.Bucket}/${this.prefix}${object}`;
  }

  /** Undefined if there is no such object. `check` throws to have it fetched again. */
  get(
    object: string,
    wanted: { bytes: number; from?: number; mostBytes?: number; check?: (body: Buffer) => void },
    transfer: Transfer = {},
  ): Promise<Buffer | undefined> {
    const { bytes, from, mostBytes = MAX_OBJECT_BYTES, check } = wanted;
    const Range = from === undefined ? undefined : `bytes=${from}-${from + bytes - 1}`;
    // A part that fails is not worth waiting for: the whole object is asked for next.
    return this.attempt(
      'read',
      object,
      bytes,
      { ...transfer, retries: Range ? 0 : RETRIES },
      async (abortSignal) => {
        try {
          const reply = await this.client.send(new GetObjectCommand({ ...this.at(object), Range }), {
            abortSignal,
          });
          const body = await readWithin(reply.Body as Readable, mostBytes, this.urlOf(object));
          if (body.length !== (reply.ContentLength ?? body.length))
            throw new Error('the reply was cut short');
          check?.(body);
          return body;
        } catch (error) {
          if (isMissing(error)) return undefined;
          throw error;
        }
      },
    );
  }

  /** Resolves once the bucket has shown that it holds these very bytes. */
  put(object: string, Body: Buffer, signal?: AbortSignal): Promise<void> {
    const md5 = createHash('md5').update(Body).digest();
    const at = this.at(object);
    return this.attempt('write', object, 2 * Body.length, { signal }, async (abortSignal) => {
      const { client } = this;
      await client.send(new PutObjectCommand({ ...at, Body, ContentMD5: md5.toString('base64') }), {
        abortSignal,
      });
      const { ContentLength, ETag } = await client.send(new HeadObjectCommand(at), { abortSignal });
      if (ContentLength === Body.length && ETag?.includes(md5.toString('hex'))) return;
      // An encrypted object's tag is not its digest.
      const stored = await client.send(new GetObjectCommand(at), { abortSignal });
      if (!Body.equals((await stored.Body?.transformToByteArray()) ?? new Uint8Array()))
        throw new Error('what it stored is not what was sent');
    });
  }

  /** For a file of any size, which goes in parts. */
  async upload(object: string, bytes: number, open: () => Readable, signal?: AbortSignal): Promise<void> {
    const { Upload } = await import('@aws-sdk/lib-storage');
    await this.attempt('write', object, bytes, { signal }, async (abortSignal) => {
      const Body = open();
      const upload = new Upload({ client: this.client, params: { ...this.at(object), Body }, queueSize: 2 });
      abortSignal.addEventListener('abort', () => void upload.abort());
      // An upload that fails leaves its file open, which Windows would then not let go.
      await upload.done().finally(() => Body.destroy());
    });
  }

  async delete(object: string, signal?: AbortSignal): Promise<void> {
    await this.attempt('delete', object, 0, { signal }, (abortSignal) =>
      // Amazon does not mind that an object is gone already, but Google's storage does.
      this.client.send(new DeleteObjectCommand(this.at(object)), { abortSignal }).catch((error: unknown) => {
        if (!isMissing(error)) throw error;
      }),
    );
  }

  /** The names in the folder: all, or at least `most` of them. */
  async list(most: number, signal?: AbortSignal): Promise<string[]> {
    const names: string[] = [];
    let ContinuationToken: string | undefined;
    do {
      const command = new ListObjectsV2Command({
        Bucket: this.Bucket,
        Prefix: this.prefix,
        ContinuationToken,
      });
      const page = await this.attempt('list', '', 0, { signal }, (abortSignal) =>
        this.client.send(command, { abortSignal }),
      );
      // Consoles make a folder by storing an empty object of its name.
      for (const { Key = '' } of page.Contents ?? [])
        if (Key !== this.prefix) names.push(Key.slice(this.prefix.length));
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken && names.length < most);
    return names;
  }

  async isEmpty(signal?: AbortSignal): Promise<boolean> {
    return (await this.list(1, signal)).length === 0;
  }

  close(): void {
    this.client.destroy();
  }

  private at(object: string): { Bucket: string; Key: string } {
    return { Bucket: this.Bucket, Key: this.prefix + object };
  }

  private async attempt<T>(
    verb: string,
    object: string,
    bytes: number,
    transfer: Transfer & { retries?: number },
    request: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const { signal, retries = RETRIES } = transfer;
    const once = async (): Promise<T> => {
      const stop = new AbortController();
      const abort = (): void => stop.abort();
      const timer = setTimeout(abort, this.timeoutMs + bytes / SLOWEST_BYTES_PER_MS);
      signal?.addEventListener('abort', abort);
      transfer.onRequest?.();
      try {
        return await request(stop.signal);
      } catch (error) {
        throw stop.signal.aborted ? new Error('it did not answer in time') : error;
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      }
    };
    try {
      const minTimeout = this.timeoutMs / 100;
      return await pRetry(once, {
        retries,
        minTimeout,
        randomize: true,
        signal,
        shouldRetry: ({ error }) => isWorthRetrying(error),
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (hasCode(error, 'TOO_LARGE')) throw error;
      const cause = causeOf(error as Failure, this.access.region);
      const where = this.access.endpoint ? ` at ${this.access.endpoint}` : '';
      throw new WakelineError('REMOTE', `Cannot ${verb} ${this.urlOf(object)}${where}: ${cause}.`);
    }
  }
}
