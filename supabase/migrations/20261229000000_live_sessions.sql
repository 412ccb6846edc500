-- A token's signature stays good for an hour after its session has ended. These policies also ask for the session.

-- Users may not read `auth.sessions`, so a view reads it with its owner's rights. The API does not serve this schema.
create schema if not exists private;
create view private.live_sessions as select id from auth.sessions;
grant select on private.live_sessions to authenticated;

-- A restrictive policy binds all other policies of its table, including later ones.
create policy "The session has not ended" on public.profiles as restrictive for all to authenticated
using (exists (select 1 from private.live_sessions where live_sessions.id = (auth.jwt() ->> 'session_id')::uuid));

create policy "The session has not ended" on public.admins as restrictive for all to authenticated
using (exists (select 1 from private.live_sessions where live_sessions.id = (auth.jwt() ->> 'session_id')::uuid));

create policy "The session has not ended" on public.contact_messages as restrictive for all to authenticated
using (exists (select 1 from private.live_sessions where live_sessions.id = (auth.jwt() ->> 'session_id')::uuid));
