<?xml version="1.0" encoding="UTF-8"?>
<!-- The history's index. After a change that an older index would not suit, raise the version in shelf.go. -->
<schema version="1">
  <struct name="blob" doc="names a value that is cut into documents.">
    <member name="Pieces" type="u32"/>
    <member name="Sum" type="fixed32"/>
  </struct>
  <packet name="summary" id="1" doc="is what is known of the records after From and up to To without reading their lines.">
    <member name="From" type="u64"/>
    <member name="To" type="u64"/>
    <member name="FirstAt" type="i64"/>
    <member name="LastAt" type="i64"/>
    <member name="Earliest" type="i64" doc="It and Latest differ from those only if the clock went back."/>
    <member name="Latest" type="i64"/>
    <member name="Weight" type="u64" doc="Its edits."/>
    <member name="Full" type="bool"/>
    <member name="Words" type="bytes" doc="A bloom."/>
    <member name="Continued" type="list&lt;u64&gt;" doc="The Begin of each line that began in an earlier stretch."/>
    <member name="Lines" type="blob"/>
    <member name="Steps" type="blob"/>
  </packet>
  <packet name="storedPart" id="2" doc="is a part. Its numbers are differences, which are mostly small or zero.">
    <member name="End" type="i64" doc="Less that of the part before it, as is At."/>
    <member name="At" type="i64"/>
    <member name="User" type="string"/>
    <member name="Action" type="string"/>
    <member name="Things" type="string"/>
    <member name="StepBytes" type="u64"/>
    <member name="Objects" type="u64"/>
    <member name="Count" type="u64"/>
    <member name="Target" type="string" doc="Its Object, if that is a user."/>
    <member name="Label" type="string"/>
    <member name="Begin" type="i64" doc="Less End, as are the next two."/>
    <member name="FirstSeq" type="i64"/>
    <member name="Seq" type="i64"/>
    <member name="Kinds" type="list&lt;string&gt;" doc="Absent if it is only the action."/>
    <member name="Open" type="u8"/>
    <member name="Carried" type="bool" doc="It is in lines.Open."/>
  </packet>
  <packet name="storedSteps" id="3" doc="comes before one user's steps.">
    <member name="User" type="string"/>
    <member name="Bytes" type="u64"/>
  </packet>
</schema>
