import { expect, test } from 'vitest';
import { eventsOf, expectRefusal } from './support';

const event = (activity: string, more = {}) => ({
  case: 'c',
  activity,
  time: '2024-01-05T00:00:00Z',
  ...more,
});

test('a key with a dot does not hide the field whose path it spells', async () => {
  const events = await eventsOf(JSON.stringify(event('a', { 'x.y': 1, x: { y: 2 } })));
  expect(events).toMatchObject([{ 'x.y': '1', 'x.y (2)': '2' }]);
});

test.each([2 ** 22, 512])(
  'a wrapper may hold one list of events, in chunks of %d bytes',
  async (chunkBytes) => {
    const events = Array.from({ length: 50 }, () => event('a'));
    expect(await eventsOf(JSON.stringify({ data: [{ page: 1 }], events }), { chunkBytes })).toHaveLength(50);
    const two = eventsOf(JSON.stringify({ events, data: [event('b')] }), { chunkBytes });
    await expectRefusal(two, 'BAD_ROW', 'more than one list of events');
  },
);

test('ticks are asked about', async () => {
  const text = 'case,activity,time\nc,a,638417898051234567\n';
  await expectRefusal(eventsOf(text), 'AMBIGUOUS_TIME', '--time-format', ['ticks', 'epoch']);
  expect(await eventsOf(text, { timeFormat: 'ticks' })).toMatchObject([
    { time: '2024-01-25T14:30:05.123456700Z' },
  ]);
});
