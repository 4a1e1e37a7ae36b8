// Readers and writers of single values, against libraries and plain models.
import fc from 'fast-check';
import { DateTime } from 'luxon';
import { decodeAbiParameters, encodeAbiParameters, type AbiParameter } from 'viem';
import { describe, expect, test } from 'vitest';
import { jsonText, type JsonBytes } from '../../src/main/host/serving/json-bytes';
import { define } from '../../src/main/kinds/evm/abi/definition';
import { Layout } from '../../src/main/kinds/evm/abi/layout';
import { compareWord, integerWord } from '../../src/main/kinds/evm/abi/words';
import { FELT_BYTES, feltText, readFelt, writeFelt } from '../../src/main/kinds/starknet/felt';
import { parseAbis } from '../../src/main/sources/abi/parse-abi';
import { timeReader } from '../../src/main/sources/log/time-reader';
import { Zone } from '../../src/main/sources/log/zone';
import { awkwardText, manglings, resultOf, runs } from './mangle';

const hexOf = (bytes: Uint8Array) => `0x${Buffer.from(bytes).toString('hex')}` as const;

describe('arguments of events', () => {
  const sizes = fc.integer({ min: 1, max: 32 });
  const plain = fc.oneof(
    fc.constantFrom('address', 'bool', 'string', 'bytes'),
    sizes.chain((size) => fc.constantFrom(`uint${size * 8}`, `int${size * 8}`, `bytes${size}`)),
  );
  const dimension = fc.constantFrom('', '', '', '', '[]', '[2]', '[][2]');
  const { parameter } = fc.letrec<{ parameter: AbiParameter }>((tie) => ({
    parameter: fc.oneof(
      { maxDepth: 2, withCrossShrink: true },
      { weight: 5, arbitrary: fc.tuple(plain, dimension).map((parts) => ({ type: parts.join('') })) },
      {
        weight: 1,
        arbitrary: fc.record({
          type: dimension.map((end) => `tuple${end}`),
          components: fc.array(tie('parameter'), { minLength: 1, maxLength: 2 }),
        }),
      },
    ),
  }));

  function valuesOf({ type, components }: any): fc.Arbitrary<unknown> {
    const [, element, length] = /^(.*)\[(\d*)\]$/.exec(type) ?? [];
    if (element)
      return fc.array(valuesOf({ type: element, components }), { minLength: Number(length), maxLength: 2 });
    if (components) return fc.tuple(...components.map(valuesOf));
    if (type === 'bool') return fc.boolean();
    if (type === 'string') return awkwardText;
    const size = type === 'address' ? 20 : Number(/\d*$/.exec(type)![0]);
    if (!type.includes('int')) return fc.uint8Array({ minLength: size, maxLength: size || 40 }).map(hexOf);
    const half = 2n ** BigInt(size - 1);
    return type[0] === 'u' ? fc.bigInt(0n, half * 2n - 1n) : fc.bigInt(-half, half - 1n);
  }

  const events = fc.array(parameter, { minLength: 1, maxLength: 3 }).chain((inputs) =>
    fc.tuple(...inputs.map(valuesOf)).map((values) => ({
      inputs,
      values,
      data: Buffer.from(encodeAbiParameters(inputs, values).slice(2), 'hex'),
    })),
  );
  const shown = (value: unknown): unknown =>
    Array.isArray(value)
      ? value.map(shown)
      : typeof value === 'boolean'
        ? value
        : String(value).replace(/^0x.{40}$/, (address) => address.toLowerCase());
  function decoded(inputs: AbiParameter[], data: Buffer) {
    const args = new Layout(define({ name: 'Made', inputs })).decode(null, [Buffer.alloc(32)], data)?.args;
    return args && Object.values(args);
  }

  test('of any type come back as viem encoded them', () =>
    fc.assert(
      fc.property(events, ({ inputs, values, data }) => {
        expect(decoded(inputs, data)).toEqual(shown(values));
      }),
      runs(300),
    ));

  test('in mangled data show raw, unless viem would encode them so', () =>
    fc.assert(
      fc.property(events, manglings(), ({ inputs, data }, mangle) => {
        const mangled = mangle(data);
        const args = decoded(inputs, mangled);
        if (!args) return;
        const values = decodeAbiParameters(inputs, hexOf(mangled));
        expect(args).toEqual(shown(values));
        expect(hexOf(mangled).startsWith(encodeAbiParameters(inputs, values))).toBe(true);
      }),
      runs(500),
    ));

  test('compare as their numbers do', () => {
    const number = fc.bigInt(-(2n ** 255n), 2n ** 255n - 1n);
    fc.assert(
      fc.property(number, number, fc.boolean(), (a, b, hasSign) => {
        const [left, right] = [a, b].map((each) => (hasSign ? each : BigInt.asUintN(256, each)));
        expect(Math.sign(compareWord(integerWord(a), 0, integerWord(b), hasSign))).toBe(
          Math.sign(Number(left - right)),
        );
      }),
      runs(300),
    );
  });

  test('a mangled ABI is read or refused with a typed error', () => {
    const texts = fc.constantFrom(
      'struct Leg { address to; uint96[] sizes; }\nevent Sent(Leg[2] legs, string indexed memo);',
      JSON.stringify({ abi: [{ type: 'event', name: 'Sent', inputs: [{ name: 'to', type: 'address' }] }] }),
    );
    return fc.assert(
      fc.asyncProperty(texts, manglings(awkwardText), async (text, mangle) => {
        const { code = 'BAD_FILE' } = await resultOf(() => parseAbis(mangle(text).toString()));
        expect(code).toBe('BAD_FILE');
      }),
      runs(300),
    );
  });
});

describe('felts', () => {
  const PRIME = 2n ** 251n + 17n * 2n ** 192n + 1n;
  const numbers = fc.oneof(fc.bigInt(0n, 2n ** 257n), fc.bigInt(PRIME - 2n, PRIME + 2n), fc.bigInt(0n, 999n));
  const textOf = (felt?: Buffer) => felt && feltText(felt);

  test('are read in every spelling if they are below the prime', () =>
    fc.assert(
      fc.property(numbers, fc.nat(70), (number, width) => {
        const short = number < PRIME ? `0x${number.toString(16)}` : undefined;
        const padded = `0x${number.toString(16).padStart(width, '0').toUpperCase()}`;
        for (const text of [padded, String(number)]) expect(textOf(readFelt(text))).toBe(short);
      }),
      runs(300),
    ));

  test('in mangled replies are what BigInt reads, or are refused', () =>
    fc.assert(
      fc.property(numbers, manglings(fc.constantFrom('', '0', 'f', 'g', ' ', '-', 'x')), (number, mangle) => {
        const text = mangle(`0x${number.toString(16)}`).toString();
        const isFelt = /^0x[\da-f]+$/.test(text) && BigInt(text) < PRIME;
        const target = Buffer.alloc(FELT_BYTES, 0xff);
        expect(writeFelt(text, target) && BigInt(feltText(target))).toBe(isFelt && BigInt(text));
      }),
      runs(300),
    ));
});

test('replies are written as JSON.stringify writes them', () => {
  type Item = [value: unknown, write: (out: JsonBytes) => void];
  // Long enough to make the buffer grow.
  const long = fc.integer({ min: 130_000, max: 132_000 }).map((length) => Buffer.alloc(length, 'abc'));
  const bytes = fc.oneof(
    { weight: 20, arbitrary: fc.uint8Array({ minLength: 1 }) },
    { weight: 1, arbitrary: long },
  );
  const item: fc.Arbitrary<Item> = fc.oneof(
    fc.oneof(fc.nat(), fc.maxSafeNat()).map((n): Item => [`0x${n.toString(16)}`, (out) => out.quantity(n)]),
    fc
      .oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }))
      .map((n): Item => [n, (out) => out.number(n)]),
    bytes.map((data): Item => [hexOf(data.subarray(1)), (out) => out.quotedHex(data, 1, data.length)]),
    bytes.map((data): Item => [
      hexOf(data).replace(/^0x0+(?=.)/, '0x'),
      (out) => (out.ascii('"'), out.shortHex(data, 0, data.length), out.ascii('"')),
    ]),
  );
  fc.assert(
    fc.property(fc.array(item), (items) => {
      const text = jsonText((out) => {
        out.ascii('[');
        for (const [, write] of items) {
          write(out);
          out.comma();
        }
        out.repeat(1, out.length);
        out.close(']');
      });
      expect(text).toBe(JSON.stringify([...items, ...items].map(([value]) => value)));
    }),
    runs(200),
  );
});

describe('times', () => {
  function nanosOf(format: string, text: string) {
    const reader = timeReader(format, new Zone('UTC'));
    return reader.read(text) ? BigInt(reader.seconds) * 10n ** 9n + BigInt(reader.nanos) : undefined;
  }

  test('since 1970 are exact in every unit, before it too', () =>
    fc.assert(
      fc.property(fc.bigInt(-(10n ** 19n), 10n ** 20n), fc.nat(3), (nanos, unit) => {
        const digits = String(nanos < 0n ? -nanos : nanos).padStart(10, '0');
        const point = digits.length - 9 + unit * 3;
        const text = `${nanos < 0n ? '-' : ''}${digits.slice(0, point)}.${digits.slice(point)}0`;
        expect(nanosOf(`epoch-${['s', 'ms', 'us', 'ns'][unit]}`, text)).toBe(nanos);
      }),
      runs(300),
    ));

  const mangledTimes = fc
    .tuple(
      fc.integer({ min: -2e12, max: 8e12 }),
      fc.constantFrom('UTC', 'UTC+5:45', 'UTC-8'),
      manglings(fc.constantFrom('', ...'0123459:-+.TZ '.split(''))),
    )
    .map(([millis, zone, mangle]) => mangle(DateTime.fromMillis(millis, { zone }).toISO()!).toString());

  test('in mangled ISO text are what Luxon reads, if both read one', () =>
    fc.assert(
      fc.property(mangledTimes, (text) => {
        const ours = nanosOf('iso', text);
        const theirs = DateTime.fromISO(text, { zone: 'UTC' });
        fc.pre(ours !== undefined && theirs.isValid && /^\d{4}-\d\d-\d\dT\d\d:/.test(text));
        expect(Math.abs(Number(ours / 1000n) / 1000 - theirs.toMillis())).toBeLessThan(1.01);
      }),
      runs(300),
    ));

  test('on a day that the calendar lacks are never moved to the next', () =>
    fc.assert(
      fc.property(
        fc.integer({ min: 1890, max: 2410 }),
        fc.nat(13),
        fc.constantFrom(0, 1, 28, 29, 30, 31, 32),
        (year, month, day) => {
          const date = [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
          expect(nanosOf('iso', `${date}T12:00:00Z`) !== undefined).toBe(DateTime.fromISO(date).isValid);
        },
      ),
      runs(1000),
    ));
});
