// @ts-check
// Pictures that another app has shared to the installed site. The service worker receives them.

/** @returns {Promise<File[]>} */
export function sharedPictures() {
  const { port1, port2 } = new MessageChannel();
  navigator.serviceWorker?.controller?.postMessage("pictures", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}
