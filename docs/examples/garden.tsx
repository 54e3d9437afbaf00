<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="garden" tilewidth="16" tileheight="24" tilecount="7" columns="7">
 <image source="garden.png" width="112" height="24"/>
 <tile id="2">
  <properties>
   <property name="blocked" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="blocked" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="400"/>
   <frame tileid="6" duration="400"/>
  </animation>
 </tile>
</tileset>
