import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';

const [METADATA, SASL_HANDSHAKE, API_VERSIONS, SASL_AUTHENTICATE] = [3, 17, 18, 36];
const AUTHENTICATION_FAILED = 58;

const int16 = (value: number) => Buffer.from([value >> 8, value & 255]);
const int32 = (value: number) => Buffer.concat([int16(value >> 16), int16(value & 0xffff)]);
const text = (value: string) => Buffer.concat([int16(value.length), Buffer.from(value)]);
const send = (socket: Socket, ...parts: Buffer[]) =>
  socket.write(Buffer.concat([int32(Buffer.concat(parts).length), ...parts]));

function onFrame(socket: Socket, take: (frame: Buffer) => void) {
  let bytes = Buffer.alloc(0);
  socket.on('data', (chunk: Buffer) => {
    for (
      bytes = Buffer.concat([bytes, chunk]);
      bytes.length >= 4 && bytes.length >= 4 + bytes.readInt32BE();
    ) {
      const frame = bytes.subarray(4, 4 + bytes.readInt32BE());
      bytes = bytes.subarray(4 + frame.length);
      take(frame);
    }
  });
}

/** Version 10 of the reply to Metadata, with one broker and a topic of no partitions. */
function metadataWithId(topic: Buffer, id: number) {
  const short = (value: string) => Buffer.from([value.length + 1, ...Buffer.from(value)]);
  const [none, one, tagged] = [[0], [2], [1, 7, 2, 9, 9]].map((bytes) => Buffer.from(bytes));
  const brokers = [one, int32(1), short('host'), int32(9092), short('rack'), tagged];
  const topics = [one, int16(0), topic, Buffer.alloc(16, id), Buffer.from([0, 1]), int32(0), none];
  return [none, int32(0), ...brokers, short('cluster'), int32(1), ...topics, int32(0), none];
}

/** The test broker stops at version 2, and a client that is offered version 10 asks for version 6. */
function metadataOfVersion6(reply: Buffer) {
  let at = 4;
  const passText = () => (at += 2 + Math.max(0, reply.readInt16BE(at)));
  const count = () => reply.readInt32BE((at += 4) - 4);
  for (let brokers = count(); brokers > 0; brokers--) {
    at += 4;
    passText();
    at += 4;
    passText();
  }
  passText();
  at += 4 + 4 + 2;
  passText();
  at += 1;
  const partitions = count();
  const parts = [reply.subarray(0, 4), int32(0), reply.subarray(4, at)];
  for (let left = partitions; left > 0; left--) {
    const start = at;
    at += 10;
    for (const _ of ['replicas', 'in sync']) at = 4 * count() + at;
    parts.push(reply.subarray(start, at), int32(0));
  }
  return parts;
}

/** The test broker has no TLS, SASL or topic ids, so this puts them in front of it. Its refusal quotes the password. */
export async function startGateway(broker: string, folder: string, user: string, password: string) {
  const [host, brokerPort] = broker.split(':');
  const [key, ca] = [join(folder, 'key.pem'), join(folder, 'ca.pem')];
  const subject = ['-subj', '/CN=broker', '-addext', `subjectAltName=IP:${host}`];
  const keyType = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];
  execFileSync('openssl', ['req', '-x509', ...keyType, ...subject, '-keyout', key, '-out', ca], {
    stdio: 'ignore',
  });

  const server = createServer({ key: readFileSync(key), cert: readFileSync(ca) }, (client) => {
    const upstream = connect(Number(brokerPort), host);
    const asked = new Map<number, number>();
    let isKnown = false;
    for (const [one, other] of [
      [client, upstream],
      [upstream, client],
    ])
      one.on('error', () => {}).on('close', () => other.destroy());

    onFrame(client, (request) => {
      const [api, id] = [request.readInt16BE(), request.subarray(4, 8)];
      asked.set(id.readInt32BE(), api);
      if (api === METADATA && request.readInt16BE(2) === 10) {
        // After the client's name come the header's tags, the number of topics and an empty id.
        const topic = request.subarray(10 + request.readInt16BE(8) + 18, -5);
        return topic[0] === topic.length
          ? send(client, id, ...metadataWithId(topic, gateway.topicId))
          : client.destroy();
      }
      if (api === METADATA && isKnown) return send(upstream, int16(api), int16(2), request.subarray(4, -1));
      if (api === SASL_HANDSHAKE) return send(client, id, int16(0), int32(1), text('PLAIN'));
      if (api !== SASL_AUTHENTICATE)
        return isKnown || api === API_VERSIONS ? send(upstream, request) : client.destroy();
      const given = request.toString().split('\0').slice(-2);
      isKnown = given[0] === user && given[1] === password;
      return send(
        client,
        id,
        int16(isKnown ? 0 : AUTHENTICATION_FAILED),
        text(`${given[1]} is wrong`),
        int32(0),
      );
    });
    onFrame(upstream, (reply) => {
      const api = asked.get(reply.readInt32BE());
      const advertised = Buffer.concat([text(host), int32(Number(brokerPort))]);
      if (api === METADATA) int32(port).copy(reply, reply.indexOf(advertised) + advertised.length - 4);
      if (api !== API_VERSIONS)
        return send(client, ...(api === METADATA ? metadataOfVersion6(reply) : [reply]));
      for (let at = 10; at < 10 + 6 * reply.readInt32BE(6); at += 6)
        if (reply.readInt16BE(at) === METADATA) reply.writeInt16BE(10, at + 4);
      const added = [SASL_HANDSHAKE, 1, 1, SASL_AUTHENTICATE, 0, 0].map(int16);
      return send(
        client,
        reply.subarray(0, 6),
        int32(reply.readInt32BE(6) + 2),
        ...added,
        reply.subarray(10),
      );
    });
  });
  await once(server.listen(0, host), 'listening');
  const { port } = server.address() as AddressInfo;
  const gateway = { address: `${host}:${port}`, ca, topicId: 1, close: () => void server.close() };
  return gateway;
}
