// The bridge to Telegram's app. Its official script is not used, since telegram.org is blocked in places.

const launch = new URLSearchParams(location.hash.slice(1));
const listeners = new Map();

export const initData = launch.get("tgWebAppData") ?? "";
export const languageCode = parse(new URLSearchParams(initData).get("user"))?.language_code;
export const firstTheme = parse(launch.get("tgWebAppThemeParams")) ?? {};

export function post(eventType, eventData = "") {
  if (window.TelegramWebviewProxy) {
    window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  } else if (window.external && "notify" in window.external) {
    window.external.notify(JSON.stringify({ eventType, eventData }));
  } else if (window.parent !== window) {
    window.parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }
}

export function on(eventType, listener) {
  listeners.set(eventType, listener);
}

// `feel` is `success`, `error` or `warning`, or how hard a knock is: `light`, `medium` or `heavy`.
export function haptic(feel) {
  const data = ["success", "error", "warning"].includes(feel)
    ? { type: "notification", notification_type: feel }
    : { type: "impact", impact_style: feel };
  post("web_app_trigger_haptic_feedback", data);
}

function receiveEvent(eventType, eventData) {
  listeners.get(eventType)?.(eventData ?? {});
}

function parse(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

window.Telegram = { WebView: { receiveEvent } };
window.TelegramGameProxy = { receiveEvent };
addEventListener("message", ({ source, data }) => {
  const event = source === window.parent && parse(data);
  if (event) receiveEvent(event.eventType, event.eventData);
});
