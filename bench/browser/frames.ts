/**
 * Calls `look` in every frame once the page's own animation callbacks have run, and `painted` with what it saw
 * once that frame is painted. It goes on until `painted` returns true.
 */
export function watchFrames<T>(look: () => T, painted: (seen: T, now: number) => boolean): void {
  // Resize observers are the last script to run before a paint, and a message is the first after it.
  const marker = document.createElement("div");
  marker.style.cssText = "position: fixed; top: 0; height: 1px; contain: strict; visibility: hidden";
  const { port1, port2 } = new MessageChannel();
  const observer = new ResizeObserver(() => port2.postMessage(look()));
  let count = 0;
  let frame = requestAnimationFrame(function tick() {
    if (!marker.isConnected) document.body?.append(marker);
    marker.style.width = `${1 + (count++ % 2)}px`;
    frame = requestAnimationFrame(tick);
  });
  observer.observe(marker);
  port1.onmessage = ({ data }: MessageEvent<T>) => {
    if (!painted(data, performance.now())) return;
    cancelAnimationFrame(frame);
    observer.disconnect();
    port1.close();
    marker.remove();
  };
}
