// On two cores, `node:http` as a client takes as much of the machine as the server that is measured.
import { connect, type Socket } from 'node:net';

export interface Answer {
  status: number;
  body: Buffer[];
}

/** One request at a time on one kept connection, with just enough of HTTP/1.1. A lost connection is status 0. */
export class LeanClient {
  private readonly base: URL;
  private readonly socket: Socket;
  private settle: (answer: Answer) => void = () => {};
  private answer: Answer = { status: 0, body: [] };
  /** The start of a head or of a chunk's size. */
  private partial: Buffer = Buffer.alloc(0);
  private isChunked = false;
  private bytesLeft = 0;

  constructor(url: string) {
    this.base = new URL(url);
    this.socket = connect({ host: this.base.hostname, port: Number(this.base.port), noDelay: true })
      .on('data', (bytes: Buffer) => this.read(bytes))
      .on('error', () => {})
      .on('close', () => this.settle({ status: 0, body: [] }));
  }

  /** A GET, or a POST if there is a body. */
  ask(path: string, body?: string): Promise<Answer> {
    if (this.socket.destroyed) throw new Error('The server closed the connection.');
    const { pathname, host } = this.base;
    const rest = body
      ? `content-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`
      : '\r\n';
    this.answer = { status: 0, body: [] };
    this.socket.write(`${body ? 'POST' : 'GET'} ${pathname}${path} HTTP/1.1\r\nhost: ${host}\r\n${rest}`);
    return new Promise((resolve) => (this.settle = resolve));
  }

  close(): void {
    this.socket.destroy();
  }

  private read(received: Buffer): void {
    const { answer } = this;
    let bytes = this.partial.length > 0 ? Buffer.concat([this.partial, received]) : received;
    while (bytes.length > 0) {
      if (this.bytesLeft > 0) {
        const taken = bytes.subarray(0, this.bytesLeft);
        answer.body.push(taken);
        this.bytesLeft -= taken.length;
        bytes = bytes.subarray(taken.length);
      } else if (answer.status === 0) {
        const end = bytes.indexOf('\r\n\r\n');
        if (end < 0) break;
        const head = bytes.toString('latin1', 0, end);
        answer.status = Number(head.slice(9, 12));
        this.isChunked = /transfer-encoding: chunked/i.test(head);
        this.bytesLeft = Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0);
        // A chunk's size stands between two line ends, of which the head gives the first.
        bytes = bytes.subarray(end + (this.isChunked ? 2 : 4));
      } else {
        const size = /^\r\n(?:0\r\n\r\n|([1-9a-f][\da-f]*)\r\n)/i.exec(bytes.toString('latin1', 0, 16));
        if (!size) break;
        this.isChunked = size[1] !== undefined;
        this.bytesLeft = parseInt(size[1] ?? '0', 16);
        bytes = bytes.subarray(size[0].length);
      }
    }
    this.partial = bytes;
    if (answer.status > 0 && !this.isChunked && this.bytesLeft === 0) this.settle(answer);
  }
}
