const share = (value: number) => `${(100 * Math.min(1, Math.abs(value))).toFixed(2)}%`;

/** A bar from 0 to 1, beside the number that it repeats. */
export function Meter({ value }: { value: number }) {
  return (
    <svg class="qv-meter" width="100%" height="8" aria-hidden="true">
      <rect class="qv-track" width="100%" height="8" rx="2" />
      <rect class="qv-bar" width={share(value)} height="8" rx="2" />
    </svg>
  );
}
