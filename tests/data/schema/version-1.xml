<items>
<item id="007">
  <dc:title lang="en">Tea <i>at</i> Home</dc:title><paid>y</paid><small>-8</small><price>1.234,50</price>
  <views>1,200</views><weight>1'000.5</weight><ratio>0.5</ratio><born>03/04/2024</born>
  <seen>03/04/2024 9:30 PM</seen><due>01.02.25</due><at>2024-01-31T10:00:00+01:00</at><opens>10:30:00</opens>
  <author role="editor" rank="1">Ana</author><body><p>x</p></body>
</item>
</items>
