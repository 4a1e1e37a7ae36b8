// A topic's id comes with version 10 of Metadata, and kafkajs stops at version 6.
import type { Broker } from 'kafkajs';
import { Encoder } from './kafkajs';

const [METADATA, VERSION] = [3, 10];
const ID_BYTES = 16;

interface Inner {
  versions: Record<number, { maxVersion: number }>;
  connectionPool: { send(call: object): Promise<string | undefined> };
}

/** Lengths are written plus one, in seven bits a byte. */
function encodeRequest(topic: string): Buffer {
  const size = topic.length + 1;
  const length = size < 0x80 ? [size] : [size | 0x80, size >> 7];
  const [noTags, oneTopic, no] = [0, 2, 0];
  const entry = [...new Uint8Array(ID_BYTES), ...length, ...Buffer.from(topic), noTags];
  // The three flags would create the topic, and list what is allowed on the cluster and on the topic.
  return Buffer.from([noTags, oneTopic, ...entry, no, no, no, noTags]);
}

function decodeId(reply: Buffer): string | undefined {
  let at = 0;
  const pass = (bytes: number): number => (at += bytes) - bytes;
  function varint(): number {
    const byte = reply.readUInt8(pass(1));
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * varint();
  }
  const passText = (): number => pass(Math.max(0, varint() - 1));
  function passTags(): void {
    for (let left = varint(); left > 0; left--) {
      varint();
      pass(varint());
    }
  }

  passTags();
  pass(4); // The throttle
  for (let brokers = varint() - 1; brokers > 0; brokers--) {
    pass(4); // Its id
    passText(); // Its host
    pass(4); // Its port
    passText(); // Its rack
    passTags();
  }
  passText(); // The cluster
  pass(4); // The controller
  varint(); // One topic
  const errorCode = reply.readInt16BE(pass(2));
  if (errorCode !== 0) throw new Error(`the topic cannot be looked up (error ${errorCode})`);
  passText(); // Its name
  const id = reply.subarray(at, at + ID_BYTES);
  return id.some((byte) => byte !== 0) ? id.toString('base64url') : undefined;
}

export async function topicIdOf(broker: Broker, topic: string): Promise<string | undefined> {
  const { versions, connectionPool } = broker as unknown as Inner;
  if (versions[METADATA].maxVersion < VERSION) return undefined;
  return connectionPool.send({
    request: {
      apiKey: METADATA,
      apiVersion: VERSION,
      apiName: 'Metadata',
      encode: () => new Encoder().writeBuffer(encodeRequest(topic)),
    },
    response: { decode: (reply: Buffer) => reply, parse: decodeId },
  });
}
