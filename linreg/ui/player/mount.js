// Streamlit calls this with each new payload and on a change of theme. It is sent inline, and
// fetches Plotly and the player from the app's own server: Python fills in the two URLs.

function loadPlotly(url) {
  // Streamlit has a Plotly of its own that it also puts on `window`, so keep a handle on ours.
  window.linregPlotly ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    Object.assign(script, { src: url, onload: () => resolve(window.Plotly), onerror: reject });
    document.head.append(script);
  });
  return window.linregPlotly;
}

async function start(parent) {
  const at = (path) => new URL(path, document.baseURI).href;
  const [Plotly, { Player }, { Outbox }, { unpack }] = await Promise.all([
    loadPlotly(at("PLOTLY_URL")),
    import(at("SCRIPTS_URL/player.js")),
    import(at("SCRIPTS_URL/outbox.js")),
    import(at("SCRIPTS_URL/scene.js")),
  ]);
  const outbox = new Outbox();
  return { outbox, unpack, player: new Player(parent, Plotly, (event) => outbox.post(event)) };
}

export default function mount({ parentElement, data, setTriggerValue }) {
  parentElement.linreg ??= start(parentElement);
  const started = parentElement.linreg;
  started.then(({ outbox, unpack, player }) => {
    const payload = unpack(data);
    outbox.send = (event) => setTriggerValue("input", event);
    outbox.answered(payload.answered);
    player.show(payload);
  });
  return () => {
    delete parentElement.linreg;
    started.then(({ player }) => player.destroy());
  };
}
