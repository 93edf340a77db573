# Pages whose boxes overlap, overflow or are cut on purpose. None has an issue.
ellipsis: <div style="white-space:nowrap;overflow:hidden;text-overflow:ellipsis">$TEXT</div>
ellipsis-around-link: <div style="white-space:nowrap;overflow:hidden;text-overflow:ellipsis"><a href=#>$TEXT</a> <b>and more</b></div>
ellipsis-on-button: <button style="width:100px;white-space:nowrap;overflow:hidden;text-overflow:ellipsis">Confirm the whole order</button>
line-clamp: <p style="display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">$TEXT $TEXT</p><p>After it</p>
scrolling-table: <div style="overflow-x:auto">$TABLE</div>
scrolling-panel: <div class=card style="height:120px;overflow-y:auto">$LONG<button>Agree</button></div><p>$TEXT</p><button>Next</button>
scrolling-tabs: <nav style="display:flex;overflow:auto"><button>Overview</button><button>Billing</button><button>Members</button><button>Security</button><button>Audit</button></nav>
scrolling-code: <pre style="overflow:auto;background:#eee">const answer = await fetch("https://example.test/a/long/address")</pre>
app-shell: <style>html,body{height:100%;margin:0;overflow:hidden}body{display:flex;flex-direction:column}</style><main style="overflow:auto">$LONG<button>Save</button></main><footer style="background:#dde">Home</footer>
chat-from-the-bottom: <div style="height:200px;overflow:auto;display:flex;flex-direction:column-reverse">$LONG</div>
carousel: <div style="overflow:hidden"><div style="display:flex;transform:translateX(-100%)"><div style="flex:0 0 100%">One</div><div style="flex:0 0 100%">$TEXT</div><div style="flex:0 0 100%">Three <button>Buy</button></div></div></div>
carousel-with-peek: <div style="overflow:hidden;display:flex;gap:8px"><div class=card style="flex:0 0 80%">$TEXT</div><div class=card style="flex:0 0 80%">$TEXT</div></div>
carousel-with-arrows: <section><div style="overflow:hidden;display:flex"><p style="flex:0 0 200px">Red running shoes</p><p style="flex:0 0 200px">Blue walking boots</p><p style="flex:0 0 200px">Green sandals</p></div><button aria-label=Next>›</button></section>
fading-slides: <div style="position:relative;height:6em"><p style="position:absolute">First slide</p><p style="position:absolute;opacity:0">Second slide <button>Go</button></p></div>
marquee: <style>@keyframes m{to{transform:translateX(-100%)}}</style><div style="overflow:hidden;white-space:nowrap"><span style="display:inline-block;animation:m 9s linear infinite">$TEXT</span></div>
marquee-element: <marquee>$TEXT</marquee>
badge-on-button: <button style="position:relative">Inbox<span style="position:absolute;top:0;right:0;padding:0 4px;border-radius:9px;background:#c00;color:#fff;font-size:12px">99+</span></button>
badge-beside-icon: <div style="position:relative;width:2em"><button>✉</button><span style="position:absolute;top:2px;left:12px;padding:2px 6px;background:#c00;color:#fff">3</span></div>
native-modal: $LONG<button>Behind</button><dialog id=d><p>Delete this note?</p><button>Delete</button></dialog><script>d.showModal()</script>
modal-with-scroll-lock: <style>body{overflow:hidden}</style><button>Behind</button>$LONG<div style="position:fixed;inset:0;background:#0008"></div><div class=card style="position:fixed;inset:20% 20px auto">Are you sure? <button>Yes</button></div>
scrolling-modal: $LONG<div style="position:fixed;inset:0;background:#0008;overflow:auto"><div class=card style="margin:20px">$LONG<button>Close</button></div></div>
sticky-header: <header style="position:sticky;top:0;background:#dde;padding:12px">Shop</header>$LONG<script>scrollTo(0,200)</script>
fixed-header-with-room: <style>body{padding-top:3em}</style><header style="position:fixed;inset:0 0 auto;height:3em;background:#dde">Shop</header>$LONG
fixed-footer-with-room: $LONG<button style="margin-bottom:80px">Pay</button><footer style="position:fixed;inset:auto 0 0;height:60px;background:#dde">Home</footer>
floating-button: $LONG<button style="position:fixed;right:16px;bottom:16px;border-radius:50%" aria-label=Add>+</button>
drawer-left: <nav style="position:fixed;top:0;left:-260px;width:260px;height:100%;background:#eee">$LONG<button>Sign out</button></nav>$TEXT
drawer-right: <nav style="position:fixed;top:0;right:0;width:260px;height:100%;transform:translateX(100%);background:#eee">$TEXT<button>Sign out</button></nav>$TEXT
drawer-by-margin: <div style="display:flex;overflow:hidden"><nav style="flex:0 0 200px;margin-left:-200px">Settings <button>Out</button></nav><p>$TEXT</p></div>
open-drawer: $LONG<nav style="position:fixed;inset:0 80px 0 0;background:#eee"><a href=#>Home</a></nav>
closed-bottom-sheet: $TEXT<div class=card style="position:fixed;inset:auto 0 0;margin:0;transform:translateY(100%)">$TEXT<button>Share</button></div>
screen-reader-text: <span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0);white-space:nowrap">$TEXT</span>$TEXT
screen-reader-clip-path: <span style="position:absolute;clip-path:inset(50%)">Current page of the list</span>$TEXT
skip-link: <a href=# style="position:absolute;left:-9999px;background:#fff">Skip to content</a><a href=# style="position:absolute;top:-4em;background:#fff">Skip to search</a>$TEXT
image-replaced-text: <div style="width:80px;height:40px;text-indent:-9999px;background:url(photo.png)">Company name</div>
collapsed-panel: <div style="max-height:0;overflow:hidden">$TEXT<button>Edit</button></div>$TEXT
closed-details: <details><summary>Terms</summary>$TEXT<button>Agree</button></details>$TEXT
show-more: <section><div style="max-height:60px;overflow:hidden">$LONG</div><button>Show more</button></section>
faded-preview: <div style="max-height:80px;overflow:hidden;mask-image:linear-gradient(#000,transparent)">$LONG</div>
caption-on-image: <div style="position:relative"><img src=photo.png style="width:100%" alt=""><b style="position:absolute;left:8px;bottom:8px">The harbour</b></div>
open-menu: <div style="position:relative"><button>Sort</button><ul role=menu class=card style="position:absolute;margin:0;list-style:none"><li>Newest<li>Oldest</ul></div><button>Filter</button>$TEXT
tooltip: <p style="position:relative">$TEXT<span style="position:absolute;left:20px;top:10px;background:#222;color:#fff;box-shadow:0 2px 6px #000">Copied to clipboard</span></p>
toast: $LONG<div role=status style="position:fixed;inset:auto 8px 8px;padding:16px;background:#222;color:#fff">Saved</div>
floating-label: <div style="position:relative"><input id=e style="width:100%;height:3em"><label for=e style="position:absolute;left:8px;top:1em;pointer-events:none">Email</label></div>
button-in-field: <div style="position:relative"><input aria-label=Password style="width:100%;height:3em"><button style="position:absolute;right:0;top:0">Show</button></div>
styled-upload: <div style="position:relative"><button>Choose a file</button><input type=file style="position:absolute;inset:0;width:100%;opacity:0"></div>
stacked-avatars: <div style="display:flex"><img src=photo.png width=60 alt=""><img src=photo.png width=60 alt="" style="margin-left:-20px"></div>
cropped-image: <div style="height:80px;overflow:hidden"><img src=photo.png width=600 alt=""></div><img src=photo.png style="width:100px;height:100px;object-fit:cover" alt="">
decoration-bleeds: <div class=card style="position:relative;overflow:hidden">$TEXT<div style="position:absolute;right:-60px;top:-60px;width:120px;height:120px;background:#06c2"></div></div>
watermark: <div style="position:relative">$TEXT<b style="position:absolute;left:0;top:0;font-size:40px;opacity:.1">DRAFT</b></div>
corner-ribbon: <div class=card style="position:relative;overflow:hidden;padding-top:3em">$TEXT<b style="position:absolute;right:-30px;top:10px;width:120px;rotate:45deg;background:#fd8">New offer</b></div>
box-in-ems: <div class=card style="height:3.4em;overflow:hidden">Balance</div><div style="height:1.5rem;overflow:hidden">Savings</div>
tight-heading: <h2 style="line-height:1">Everything you might be hoping to find, gathered together</h2>
line-height-in-px: <p style="font-size:14px;line-height:15px">$TEXT $TEXT</p>
menu-becomes-button: <style>#m{display:none}@media (max-width:340px){#m{display:block}.wide{display:none}}</style><button id=m>Menu</button><div class=wide><button>Export</button><button>Print</button></div>
sold-out-overlay: <div class=card style="position:relative">$TEXT<button>Buy</button><div style="position:absolute;inset:0;background:#fffe">Sold out</div></div>
long-value-in-field: <input value="$TEXT" aria-label=Note style="width:100%"><textarea rows=2 style="width:100%">$TEXT $TEXT</textarea>
spinner-beside-text: <style>@keyframes s{to{transform:rotate(1turn)}}</style><span style="display:inline-block;animation:s 1s infinite">◐</span> Syncing your notes
portrait-on-card-edge: <div class=card style="margin-top:50px"><img src=photo.png width=120 alt="" style="margin-top:-40px"><p>Ada</p></div>
grid-head-follows-body: <div style="overflow:hidden"><div style="width:700px">Order, customer, date, status, and last of all the total</div></div><div style="overflow:auto"><div style="width:700px">1042</div></div>
fixed-background: <div style="position:fixed;inset:0;z-index:-1;background:#eef"></div>$LONG
scripted-marquee: <div style="overflow:hidden;white-space:nowrap"><div id=t>$TEXT</div></div><script>let x=0;setInterval(()=>t.style.marginLeft=--x+"px",20)</script>
carousel-with-dots: <section><div style="overflow:hidden;display:flex"><p style="flex:0 0 160px">Red shoes</p><p style="flex:0 0 160px">Blue boots</p><p style="flex:0 0 160px">Green sandals</p></div><div style="display:flex;gap:6px"><i style="padding:4px;background:#333"></i><i style="padding:4px;background:#aaa"></i></div></section>
count-outgrows-badge: <button style="position:relative">Cart<b style="position:absolute;top:-6px;right:-6px;width:18px;height:18px;font-size:12px;background:#c00;border-radius:9px">99+</b></button>
absolute-backdrop: <button>Open</button>$TEXT<div style="position:absolute;inset:0;background:#0008"><div class=card style="margin:20px">Leave this page? <button>Stay</button></div></div>
vertical-ticker: <div style="height:2em;overflow:hidden"><div style="transform:translateY(-2em)"><div style="height:2em">Rain</div><div style="height:2em">Sun</div><div style="height:2em">Snow</div></div></div>
flip-card: <div style="position:relative;height:8em;transform-style:preserve-3d"><div class=card style="position:absolute;inset:0;backface-visibility:hidden">Question</div><div class=card style="position:absolute;inset:0;backface-visibility:hidden;transform:rotateY(180deg)">The answer</div></div>
swipe-to-delete: <div style="position:relative;overflow:hidden"><button style="position:absolute;right:0;top:0">Delete</button><div style="position:relative;padding:1em;background:#fff;transform:translateX(0)">Lunch on Friday</div></div>
sticky-table-column: <div style="overflow:auto" id=s><table><tr><td style="position:sticky;left:0;background:#fff">Name<td>Ada Lovelace<td>London, England<td>Mathematician</table></div><script>s.scrollLeft=60</script>
sticky-footer-action: $LONG<button>Details</button><div style="position:sticky;bottom:0;padding:12px;background:#dde"><button>Buy</button></div>
consent-dialog: $LONG<a href=#>Privacy</a><div role=dialog style="position:fixed;inset:auto 0 0;padding:12px;background:#dde">We use cookies. <button>OK</button></div>
progress-label: <div style="position:relative;height:1.6em;background:#eee"><div style="width:60%;height:100%;background:#9c9"></div><span style="position:absolute;inset:0;text-align:center">60% uploaded</span></div>
card-pulled-over-hero: <img src=photo.png style="width:100%" alt=""><div class=card style="position:relative;margin:-40px 12px 0">$TEXT</div>
stretched-link: <div class=card style="position:relative">$TEXT<button style="position:relative;z-index:2">Save</button><a href=# aria-label=Open style="position:absolute;inset:0"></a></div>
toggle-switch: <label style="position:relative;display:inline-block;width:44px;height:24px;overflow:hidden;background:#9c9"><input type=checkbox style="opacity:0;position:absolute;left:-30px"></label> Email me
drop-cap-and-superscript: <p><b style="float:left;font-size:3em;line-height:.85">W</b>$TEXT<sup>12</sup> $TEXT</p>
