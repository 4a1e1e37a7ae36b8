// What one query reads. Queries take turns on a thread, so each steps off the meter while it waits.

export class Meter {
  readonly segments = new Set<string>();
  pages = 0;
  bloomRows = 0;
  bytes = 0;
  requests = 0;
}

/** That of the query which is running, if it is being explained. */
export const metering: { meter?: Meter } = {};

export async function metered<T>(meter: Meter, work: () => Promise<T>): Promise<T> {
  metering.meter = meter;
  try {
    return await work();
  } finally {
    metering.meter = undefined;
  }
}

export async function offMeter<T>(wait: (meter: Meter | undefined) => Promise<T>): Promise<T> {
  const { meter } = metering;
  metering.meter = undefined;
  try {
    return await wait(meter);
  } finally {
    metering.meter = meter;
  }
}

export function meterPages(pages: number): void {
  if (metering.meter) metering.meter.pages += pages;
}
