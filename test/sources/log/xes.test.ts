import { describe, expect, it } from 'vitest';
import { EVENTS, eventsOf, expectRefusal, readLog, type Event } from './support';

const string = (key: string, value: string) => `<string key="${key}" value="${value}"/>`;
const date = (value: string) => `<date key="time:timestamp" value="${value}"/>`;
const event = ({ activity, time, owner }: Event, more = '') =>
  `<event>${date(time)}${owner ? string('owner', owner) : ''}${more}${string('concept:name', activity)}</event>\n`;
const trace = (id: string, body: string) => `<trace>\n${string('concept:name', id)}\n${body}</trace>\n`;
const HEAD = `<?xml version="1.0"?>\n<log xmlns="http://www.xes-standard.org/">${string('concept:name', 'log')}
<global scope="event">${string('concept:name', 'UNKNOWN')}${date('1970-01-01T00:00:00Z')}</global>\n`;
const log = (body: string) => `${HEAD}${body}</log>\n`;
const clean = log(EVENTS.map((each) => trace(each.case, event(each))).join(''));
const [FIRST] = EVENTS;

describe('XES', () => {
  it.each([
    ['plain', clean],
    ['one line', clean.replaceAll('\n', '')],
    ['entities', clean.replaceAll('ü', '&#252;')],
    ['single quotes', clean.replaceAll('"', "'")],
    ['a namespace prefix', clean.replace(/<(\/?)(?=[a-z])/g, '<$1xes:').replace('xmlns', 'xmlns:xes')],
    [
      'traces in comments',
      clean.replaceAll('<trace>', `<!-- ${trace('x', event(FIRST)).repeat(2)} --><trace>`),
    ],
    ['empty traces', clean.replaceAll('<trace>', '<trace/><trace></trace><trace>')],
    [
      'its declared encoding',
      Buffer.from(clean.replace('?>', ' encoding="ISO-8859-15"?>').replaceAll('€', '\xa4'), 'latin1'),
    ],
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
  ])('reads the same in chunks of any size: %s', async (_, content) => {
    for (const chunkBytes of [300, 1111, 2 ** 20])
      expect(await eventsOf(content, { chunkBytes })).toEqual(EVENTS);
  });

  it('tells nested attributes from those of the event', async () => {
    const more = `<int key="n" value="1">${string('concept:name', 'meta')}</int><boolean key="ok" value="1"/>
      <float key="gap" value="nan"/><date key="due" value="2024-07-01T12:00:00"/>
      <container key="to">${string('city', 'A &amp; B')}</container>
      <list key="tags"><values>${string('t', 'x')}${string('t', 'y')}</values></list>`;
    const content = log(trace('NA', event(FIRST, more) + string('late', '5')));
    const { events, textNames } = await readLog(content, { zone: 'Europe/Berlin' });
    expect(events).toEqual([
      {
        ...FIRST,
        n: '1',
        ok: 'true',
        due: '2024-07-01T10:00:00.000Z',
        'to.city': 'A & B',
        tags: '["x","y"]',
        'case:late': '5',
      },
    ]);
    expect(textNames).toEqual(['to.city', 'tags', 'case:late']);
  });

  it('takes another mapping', async () => {
    const content = log(trace('1', event({ ...FIRST, owner: 'Ada' })));
    expect(await eventsOf(content, { case: 'owner' })).toEqual([
      { ...FIRST, case: 'Ada', 'case:concept:name': '1' },
    ]);
  });

  it('names the line of an event that has no activity, and takes none from the globals', async () => {
    const content = log(
      trace('1', event(FIRST)) + trace('2', `${event(FIRST)}<event>${date(FIRST.time)}</event>`),
    );
    for (const each of [content, content.replaceAll('"', "'")]) {
      await expectRefusal(readLog(each, { chunkBytes: 100 }), 'BAD_ROW', 'line 11: the activity');
    }
  });

  it('counts lines far into a chunk', async () => {
    const content = clean.replace('</log>', `${trace('', event(FIRST))}</log>`).replaceAll('\n', '\r\n');
    await expectRefusal(readLog(content), 'BAD_ROW', `line ${3 + EVENTS.length * 4 + 3}: the case`);
  });

  it.each([
    ['BAD_ROW', 'cut short', clean.slice(0, -7)],
    ['BAD_ROW', 'cut short', clean.slice(0, -60)],
    [
      'BAD_ROW',
      'undefined entity',
      clean.replace('\n', '<!DOCTYPE log [<!ENTITY e "x">]>').replace('Open', '&e;'),
    ],
    ['BAD_FILE', 'its root is <svg>', '<?xml version="1.0"?><svg/>'],
  ])('%s: %s', (code, cause, content) => expectRefusal(readLog(content, { chunkBytes: 5000 }), code, cause));
});
