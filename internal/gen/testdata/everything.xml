<!-- The tests add these to the real schema, so that every type is compiled and run in every language. -->
<const name="MostParts" value="3" doc="Bounds a list."/>
<enum name="TestMood" doc="Is how a part feels.">
  <value name="Calm" number="0"/>
  <value name="VeryGlad" number="1" doc="Has two words."/>
  <value name="Sad" number="2"/>
</enum>
<struct name="TestPart">
  <member name="Label" type="string" rule="id"/>
  <member name="Mood" type="TestMood"/>
  <optional name="HasPlace">
    <member name="Place" type="vector"/>
  </optional>
</struct>
<struct name="TestWhole">
  <member name="First" type="TestPart"/>
  <member name="Others" type="list<TestPart>" max="MostParts"/>
</struct>
<command name="Everything" id="60000" text="none" who="server" audience="everyone" log="edit">
  <member name="Flag" type="bool"/>
  <member name="A" type="i8"/>
  <member name="B" type="i16"/>
  <member name="C" type="i32"/>
  <member name="D" type="i64"/>
  <member name="E" type="u8"/>
  <member name="F" type="u16"/>
  <member name="G" type="u32"/>
  <member name="H" type="u64"/>
  <member name="Single" type="float"/>
  <member name="Wide" type="double"/>
  <member name="Place" type="vector"/>
  <member name="Note" type="string" rule="text" max="20" doc="Holds &lt;anything&gt; &amp; more."/>
  <member name="Names" type="list&lt;string&gt;" rule="user"/>
  <member name="Grid" type="list<list<i16>>"/>
  <member name="Path" type="list<vector>"/>
  <optional name="HasDeep">
    <member name="Deep" type="list<list<list<string>>>"/>
  </optional>
  <member name="Narrow" type="fixed32"/>
  <member name="Random" type="fixed64"/>
  <member name="Blob" type="bytes" max="9"/>
  <member name="Mood" type="TestMood"/>
  <member name="Whole" type="TestWhole"/>
  <member name="Bit26" type="bool"/>
  <member name="Bit27" type="bool"/>
  <member name="Bit28" type="bool"/>
  <member name="Bit29" type="bool"/>
  <member name="Bit30" type="bool"/>
  <member name="Last" type="bool"/>
</command>
<packet name="Lists" id="999">
  <member name="Bits" type="list<bool>"/>
  <member name="Rows" type="list<list<double>>"/>
  <member name="Parts" type="list<TestPart>"/>
  <member name="Blobs" type="list<bytes>"/>
  <member name="Moods" type="list<TestMood>"/>
</packet>
