<!-- The tests add these to the real schema, so that every type is compiled and run in every language. -->
<command name="Everything" id="60000" who="server" audience="everyone" log="edit">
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
  <member name="Note" type="string" doc="Holds &lt;anything&gt; &amp; more."/>
  <member name="Names" type="list&lt;string&gt;" rule="user"/>
  <member name="Grid" type="list<list<i16>>"/>
  <member name="Path" type="list<vector>"/>
  <optional name="HasDeep">
    <member name="Deep" type="list<list<list<string>>>"/>
  </optional>
</command>
<packet name="Lists" id="60001">
  <member name="Bits" type="list<bool>"/>
  <member name="Rows" type="list<list<double>>"/>
</packet>
