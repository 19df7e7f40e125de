<?xml version="1.0" encoding="UTF-8"?>
<shelf>
  <book id="1">
    <title>Tea at Home</title>
  </book>
  <!-- <book id="2"> is on loan -->
  <book id="3">
    <title>Kettles &amp; Pots</title>
  </book>
  <book id="4"/>
</shelf>
