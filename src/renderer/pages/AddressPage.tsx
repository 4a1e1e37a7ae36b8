import { ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import { LabelButton } from '../annotations/LabelButton';
import { useEventTypes } from '../annotations/use-event-types';
import { useSelected } from '../api/use-reply';
import { FilterProvider } from '../dataset/filter-context';
import { StatusLine } from '../dataset/StatusLine';
import { EventList } from '../events/EventList';
import { formatCount } from '../format';
import { addressUrl, datasetUrl, go, useRoute } from '../routes';
import { GapsNotice } from '../ui/GapsNotice';
import { Empty, Loading } from '../ui/State';
import { useAddressLabels, useDataset } from '../values/DatasetScope';
import { Hex } from '../values/Hex';
import { queriesOf, type Role } from './address-queries';
import { RecordPage } from './RecordPage';

const ROLES = {
  emitted: { title: 'Emitted', none: 'It emitted no stored event' },
  mentioned: { title: 'Mentioned', none: 'No stored event mentions it' },
  sent: { title: 'In its transactions', none: 'It sent no stored transaction that has events' },
};
const ROLE_NAMES = Object.keys(ROLES) as Role[];

export function AddressPage({ address }: { address: string }): ReactNode {
  const dataset = useDataset();
  const label = useAddressLabels().get(address);
  const queries = queriesOf(dataset, useEventTypes(dataset), address);
  const of = (role: Role) => ({ dataset, query: queries[role], perspective: {} });
  const counts = {
    emitted: useSelected('count', of('emitted')),
    mentioned: useSelected('count', of('mentioned')),
    sent: useSelected('count', of('sent')),
  };
  // A wallet emits nothing, so the page opens on the first role that has events.
  const asked = useRoute().params.get('as');
  const firstFilled = ROLE_NAMES.find((name) => counts[name].data?.count !== 0) ?? 'emitted';
  const role = ROLE_NAMES.find((name) => name === asked) ?? firstFilled;
  const { data: counted, isPending } = counts[role];
  const eventsUrl = (query: string) => datasetUrl(dataset.name, 'events', query);

  return (
    <RecordPage
      title={label?.name ?? 'Address'}
      tools={
        <>
          <Hex value={address} what="address" />
          <span className="end">
            <LabelButton dataset={dataset} address={address} />
          </span>
        </>
      }
    >
      {counted && <GapsNotice {...counted} />}
      <section className="card tabbed fills">
        <header>
          <nav className="tabs" aria-label="Roles of the address">
            {ROLE_NAMES.map((name) => (
              <a
                key={name}
                href={addressUrl(dataset.name, address, name)}
                aria-current={name === role && 'page'}
              >
                {ROLES[name].title}{' '}
                {counts[name].data && <span className="badge">{formatCount(counts[name].data.count)}</span>}
              </a>
            ))}
          </nav>
          <a className="end nowrap" href={eventsUrl(queries[role])}>
            <ListFilter /> Filter, chart or export
          </a>
        </header>
        <FilterProvider dataset={dataset} query={queries[role]} onChange={(query) => go(eventsUrl(query))}>
          {isPending ? (
            <Loading />
          ) : (
            <EventList
              {...of(role)}
              ofOneContract={role === 'emitted'}
              whenEmpty={() => <Empty title={ROLES[role].none} />}
            />
          )}
        </FilterProvider>
      </section>
      <StatusLine dataset={dataset.name} />
    </RecordPage>
  );
}
