// Stripe's Payment Element. Card data goes from its frames to Stripe and never reaches this page.
(() => {
  'use strict';
  const form = document.getElementById('element-form');
  const hosted = document.getElementById('hosted');
  const problem = document.getElementById('problem');
  const button = form.querySelector('button');

  function embed(possible) {
    form.hidden = !possible;
    hosted.hidden = possible;
  }

  function mount() {
    const stripe = Stripe(form.dataset.key, {locale: document.documentElement.lang.slice(0, 2)});
    const elements = stripe.elements({clientSecret: form.dataset.secret, appearance: {variables: {colorPrimary: '#1f56d6', borderRadius: '8px'}}});
    const element = elements.create('payment');
    element.on('ready', () => (button.disabled = false));
    element.on('loaderror', () => embed(false));
    element.mount('#element');
    form.addEventListener('submit', async (event) => {
      event.preventDefault();
      button.disabled = true;
      problem.hidden = true;
      // On success Stripe leaves for the return URL, and this never resolves.
      const {error} = await stripe.confirmPayment({elements, confirmParams: {return_url: document.body.dataset.return}});
      // Stripe words these two kinds for the payer, and the others for the developer.
      const forPayer = error.type === 'card_error' || error.type === 'validation_error';
      problem.textContent = forPayer ? error.message : form.dataset.failed;
      problem.hidden = false;
      button.disabled = false;
    });
  }

  embed(true);
  const script = document.createElement('script');
  // The release that the adapter's API version belongs to.
  script.src = 'https://js.stripe.com/endive/stripe.js';
  script.onload = mount;
  script.onerror = () => embed(false);
  document.head.append(script);
})();
