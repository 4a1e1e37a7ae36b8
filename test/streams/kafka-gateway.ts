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

/** The test broker has neither TLS nor SASL, so this puts both in front of it. Its refusal quotes the password. */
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
      if (api !== API_VERSIONS) return send(client, reply);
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
  return { address: `${host}:${port}`, ca, close: () => void server.close() };
}
