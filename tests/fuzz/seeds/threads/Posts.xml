<?xml version="1.0"?>
<posts>
  <row Id="1" PostTypeId="1" AcceptedAnswerId="2" CreationDate="2024-03-01T10:00:00.120" Score="1" Body="&lt;p&gt;a&#xA;&#x1B;" Title="t" Tags="&lt;gpu&gt;" AnswerCount="1" />
  <row Id="2" PostTypeId="2" ParentId="1" CreationDate="2024-03-01T12:00:00" OwnerUserId="4" Body="b" />
</posts>
