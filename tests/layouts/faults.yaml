# Seeded layout faults by category: a page each. A value is the page's body, after base.css;
# tests/e2e/support/layouts.py says what $TEXT and the others stand for.
OVERLAP:
  text-outgrows-fixed-height: <div style="height:44px">Your order will arrive between Monday and Wednesday next week</div><p style="margin:0">$TEXT</p>
  text-under-next-card: <div style="height:40px">$TEXT</div><div class=card style="position:relative;margin:0">Payment details</div>
  absolute-price-on-title: <div class=card style="position:relative"><b>Rechargeable wireless travel keyboard with a case</b><span style="position:absolute;right:12px;top:12px">$129.00</span></div>
  negative-margin: <h2 style="margin:0">Monthly report</h2><p style="margin-top:-22px">$TEXT</p>
  fixed-header-grows: <header style="position:fixed;inset:0 0 auto;background:#dde;padding:8px;font-size:18px">Northwind Traders customer portal for partners</header><h2 style="margin:44px 0 0">Invoices</h2>$LONG
  fixed-footer-hides-last-line: $LONG<p style="margin:0">Total due 42.00</p><footer style="position:fixed;inset:auto 0 0;height:70px;background:#dde">Home</footer>
  nowrap-cell-runs-into-next: <div style="display:flex"><span style="width:110px;flex:none;white-space:nowrap">Delivery address</span><span>12 Harbour Road</span></div>
  lines-collide: <h2 style="line-height:.6">Everything that you need to know about your account</h2>
  text-runs-onto-image: <div style="height:30px">$TEXT</div><img src=photo.png width=200 height=100 alt="">
  grid-areas-collide: <div style="display:grid"><span style="grid-area:1/1">Subscription renewal</span><span style="grid-area:1/1;justify-self:end">31 December</span></div>
  tag-covers-title: <div class=card style="position:relative">Handmade walnut serving board<span style="position:absolute;right:0;top:8px;padding:4px;background:#c00;color:#fff">Free delivery</span></div>
  in-shadow-root: <div><template shadowrootmode=open><div style="height:24px;font-size:16px">$TEXT</div><div style="font-size:16px">Second paragraph of the widget</div></template></div>
  field-runs-into-picture: <div style="display:flex"><div style="width:120px;flex:none"><input aria-label=Code style="width:190px"></div><img src=photo.png width=120 alt=""></div>
  heading-and-corner-button: <h2 style="position:relative;margin:0;font-size:18px">Manage signing keys<button style="position:absolute;right:0;top:0">Add key</button></h2>
  floats-collide: <div style="float:left;width:40%;white-space:nowrap">Estimated arrival time</div><div style="float:right;width:60%">Tuesday morning</div>
  rows-of-fixed-height: <ul style="padding:0"><li style="height:24px">Milk, eggs and a loaf of brown bread<li style="height:24px">Apples, pears and a bag of oranges</ul>
  absolute-caption-grows: <div style="position:relative;height:110px"><b style="position:absolute;top:0">A weekend in the mountains for two, with breakfast and a guided walk</b><span style="position:absolute;top:64px">From 240 a night</span></div>
CLIPPING:
  tab-labels: <nav style="display:flex"><a href=# style="flex:1;overflow:hidden">Notifications</a><a href=# style="flex:1;overflow:hidden">Preferences</a><a href=# style="flex:1;overflow:hidden">Subscription</a></nav>
  fixed-table-cells: <table style="table-layout:fixed;width:100%"><tr><td style="overflow:hidden">ada@example.test<td style="overflow:hidden">Administrator</table>
  contained-paint: <div style="height:28px;contain:paint">$TEXT</div>
  centred-in-short-box: <div style="display:flex;align-items:center;height:36px;overflow:hidden">Two-step verification is turned off</div>
  fixed-height-card: <div class=card style="height:68px;overflow:hidden">Your parcel is waiting at the collection point until Friday</div>
  px-text-in-px-box: <div style="font-size:14px;height:17px;overflow:hidden">Account number and sort code for payments</div>
  fixed-width-button: <button style="width:130px;overflow:hidden;white-space:nowrap">Confirm order</button>
  input-button: <input type=submit value="Send the application" style="width:170px">
  nowrap-without-ellipsis: <div style="white-space:nowrap;overflow:hidden">Quarterly figures for the northern region</div>
  ellipsis-on-flex: <div style="display:flex;white-space:nowrap;overflow:hidden;text-overflow:ellipsis">Quarterly figures for the northern and eastern regions</div>
  short-chip: <span style="display:inline-block;height:16px;overflow:clip;background:#eee">Shipping today</span>
  table-in-hidden-wrapper: <div style="overflow:hidden">$TABLE</div>
  max-height: <p style="max-height:56px;overflow:hidden">$TEXT</p>
  chinese-label: <div lang=zh style="width:130px;white-space:nowrap;overflow:hidden">确认提交订单信息</div>
  inside-dialog: $TEXT<dialog id=d><div style="height:30px;overflow:hidden">$TEXT</div></dialog><script>d.showModal()</script>
  within-a-slide: <div style="overflow:hidden"><div style="display:flex"><div style="flex:0 0 100%;height:40px;overflow:hidden">$TEXT</div><div style="flex:0 0 100%">Two</div></div></div>
HORIZONTAL_OVERFLOW:
  fixed-width-banner: <div class=card style="width:380px">Spring sale</div>
  wide-table: $TABLE
  long-address: <p>https://example.test/0123456789abcdef0123456789abcdef0123456789</p>
  wide-image: <img src=photo.png width=500 height=250 alt="A harbour">
  row-does-not-wrap: <div style="display:flex;gap:8px;white-space:nowrap"><a href=#>Overview</a><a href=#>Billing</a><a href=#>Members</a><a href=#>Security</a></div>
  viewport-width-plus-padding: <div style="width:100vw;background:#eee">Welcome back</div>
  hidden-by-body: <style>body{overflow-x:hidden}</style><p style="width:520px">$TEXT</p>
  grid-columns: <div style="display:grid;grid-template-columns:180px 180px"><div class=card>One</div><div class=card>Two</div></div>
  right-to-left: <style>html{direction:rtl}</style><div class=card style="width:420px">Wide</div>
  word-out-of-its-box: <div class=card style="width:130px">Congratulations</div>
  picture-out-of-its-card: <div class=card style="width:160px"><img src=photo.png alt="A harbour"></div>
VERTICAL_OVERFLOW:
  page-cannot-scroll: <style>html,body{height:100%;overflow:hidden}</style>$LONG
  shell-cannot-scroll: <div style="height:90vh;overflow:hidden">$LONG</div>
  dialog-taller-than-screen: <div style="position:fixed;inset:0;background:#0008"><div class=card role=dialog style="margin:40px 20px">$LONG</div></div>
  centred-dialog-loses-its-top: <div style="position:fixed;inset:0;background:#0008;display:flex;align-items:center;overflow:auto"><div class=card>$LONG</div></div>
  fixed-panel: <aside style="position:fixed;top:0;left:0;width:260px;background:#eee">$LONG</aside>
  list-in-short-panel: <ul style="height:150px;overflow:hidden"><li>One<li>Two<li>Three<li>Four<li>Five<li>Six<li>Seven<li>Eight</ul>
  scroller-taller-than-shell: <style>body{overflow:hidden}</style><div style="height:100vh;margin-top:120px;overflow:auto">$LONG</div>
  text-out-of-its-box: <div class=card style="height:70px">$TEXT</div>
CTA_VISIBILITY:
  under-fixed-bar: $LONG<button>Place order</button><div style="position:fixed;inset:auto 0 0;height:90px;background:#dde">Basket</div>
  pushed-out-of-card: <div class=card style="height:130px;overflow:hidden"><p>Upgrade today and get three months of storage for free</p><button>Upgrade</button></div>
  pushed-off-the-side: <div style="display:flex;overflow:hidden;white-space:nowrap"><span>Unsaved changes in this draft</span><button>Save</button></div>
  under-invisible-layer: <div style="position:relative"><button>Pay now</button><div style="position:absolute;inset:0"></div></div>
  under-a-banner: <div style="position:relative"><button>Sign up</button><div style="position:absolute;top:0;width:200px;height:60px;background:#fd8">Special offer</div></div>
  hidden-on-small-screens: <style>@media (max-width:340px){button{display:none}}</style><p>$TEXT</p><button>Buy now</button>
  submit-hidden-on-phones: <style>@media (max-width:600px){button{display:none}}</style><form><input aria-label=Name size=8><button>Send</button></form>
  below-an-unscrollable-screen: <style>html{overflow:hidden}</style><button style="margin-top:700px">Continue</button>
  placed-past-the-edge: <div style="position:relative;overflow:hidden;height:60px"><button style="position:absolute;left:330px">Go</button></div>
  link-drawn-as-button: <div style="height:20px;overflow:hidden"><a href=# style="display:inline-block;padding:16px;background:#06c;color:#fff">Start trial</a></div>
  out-of-a-fixed-bar: <div style="position:fixed;inset:auto 0 0;display:flex;white-space:nowrap;background:#eee"><button>Save for later</button><button>Compare</button><button>Check out</button></div>
  below-a-tall-sheet: <div style="position:fixed;inset:0;background:#0006"></div><div class=card style="position:fixed;top:60px;left:10px;right:10px"><div style="height:620px">Terms</div><button>Accept</button></div>
  under-a-sibling: <button>Subscribe</button><div style="position:relative;margin-top:-40px;height:60px;background:#eee">Latest news</div>
RENDER_ERROR:
  blank: <style>h1{display:none}</style><div id=app></div>
  script-crashed: <script>document.body.replaceChildren(); undefinedFunction()</script>
  never-revealed: <style>body{opacity:0}</style>$TEXT
  splash-never-leaves: $TEXT<div style="position:fixed;inset:0;background:#fff"></div>
  blank-on-small-screens: <style>@media (max-width:340px){body{display:none}}</style>$TEXT
  missing-stylesheet: <link rel=stylesheet href=gone.css>$TEXT
  missing-image: <img src=gone.png width=80 height=80 alt="Logo">
OTHER:
  squeezed-column: <div style="display:flex"><div style="flex:0 0 270px">Picture</div><div style="min-width:0;overflow-wrap:anywhere">Description</div></div>
  distorted-image: <img src=photo.png style="width:100%;height:300px" alt="A harbour">
